"""What clients are told as data, beside the text."""
