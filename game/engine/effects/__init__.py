"""Effects, from which spells, potions, traps, perks, deeds and monster abilities are all made.

Each effect is one class that holds its schema, what it does, its description and its worth to
whoever weighs using it. `catalogue.EFFECTS` lists them for the pack loader.
"""
