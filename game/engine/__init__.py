"""The game: commands go in, the world changes, and facts come out."""
