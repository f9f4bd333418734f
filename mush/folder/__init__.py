"""A game's own folder, as `mush init` makes it."""
