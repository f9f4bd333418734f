"""Keeping people safe: ignoring, reports, mutes and bans, and a player's own data."""
