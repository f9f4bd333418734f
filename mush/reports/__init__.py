"""A fight, written out for people: as text, as a page, or as a scenario."""
