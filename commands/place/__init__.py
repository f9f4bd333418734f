"""Looking and moving."""
