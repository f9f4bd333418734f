"""Game numbers and the starter world."""
