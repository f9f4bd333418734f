"""Hero fights on a tile map. `arena` loads, with the ground, when a map is first used."""
