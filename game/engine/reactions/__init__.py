"""What follows from facts. `queue.react` is the only way that any of it is run."""
