"""The ways in which the world changes. Each changes state and emits facts, and runs no effect."""
