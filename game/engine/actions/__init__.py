"""What creatures do. Each verb is one module with its plan, its offers and its preview."""
