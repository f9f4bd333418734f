"""Players, rooms, things and the fights among them, all in memory."""
