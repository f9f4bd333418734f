"""Reading a character's sheet, and moving sheets in and out of the game."""
