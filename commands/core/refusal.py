"""How a command says no."""


class Refusal(Exception):
    """Stops a command. Its message is a sentence for the player."""
