"""Many fights, and what they add up to."""
