"""Content packs: their schemas, and reading, merging and checking them."""
