"""Finding other players: their profiles, where they are, and talk out of character."""

OPTIONAL = True
COMMUNITY = True
