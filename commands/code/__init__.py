"""Commands that steer softcode: branches, loops, the queue and global functions."""
