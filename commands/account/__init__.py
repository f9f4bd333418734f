"""Your connection and account."""
