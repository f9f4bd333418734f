"""Loading new code into the running process, while its players stay connected."""
