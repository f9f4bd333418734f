"""One package for each rule set."""
