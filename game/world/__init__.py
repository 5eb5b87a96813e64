"""The state of a run: components, the floor and the clock. No rules live here."""
