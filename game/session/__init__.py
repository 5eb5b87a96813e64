"""The engine's one door: starting, resuming, playing and verifying runs."""
