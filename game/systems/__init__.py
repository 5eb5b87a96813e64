"""Functions that play the game on a world, asking the ruleset for every number."""
