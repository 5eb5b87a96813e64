"""What the hero knows, made from the engine's state and facts. Nothing here changes the run."""
