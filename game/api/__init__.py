"""What passes between the engine and a player: commands in, events and the View out."""
