"""Worlds from PennMUSH and TinyMUX: read a flatfile, mend it, and fill a new database."""
