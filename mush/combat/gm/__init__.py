"""What a GM can do to a fight."""
