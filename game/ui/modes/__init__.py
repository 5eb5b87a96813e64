"""What the keys mean at each moment. The shell keeps a stack of these."""
