"""How a typed line finds its command."""
