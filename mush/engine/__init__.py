"""What every rule set shares: dice, inputs, events and the mode interface."""
