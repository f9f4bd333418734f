"""Non-player characters."""
