"""How monsters choose their actions."""
