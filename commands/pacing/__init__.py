"""Fights that wait for orders: rounds, deadlines, poses and changes of pace."""
