"""The elemental board: a skirmish on two small grids, in initiative order."""
