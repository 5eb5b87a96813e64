"""The rulesets, and the interface through which all other code reaches them."""
