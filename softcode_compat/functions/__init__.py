"""The functions that need nothing of a world but its Host. Each module declares its own."""
