"""Commands that change other commands: hooks, aliases, additions and restrictions."""
