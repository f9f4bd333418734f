"""What clients are sent as data."""
