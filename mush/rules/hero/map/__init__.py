"""Hero fights on a tile map. `board` loads, with the ground, when a map is first used."""
