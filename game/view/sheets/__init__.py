"""Pages of numbers and descriptions: for creatures, items, places and choices."""
