"""PennMUSH and TinyMUX softcode."""
