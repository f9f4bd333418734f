"""Building a character with points, and growing it with experience."""
