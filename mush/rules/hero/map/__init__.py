"""Hero fights on a tile map. Only `numbers` and `verbs` load before a map is first used."""
