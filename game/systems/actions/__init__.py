"""The hero's commands, each checked and priced into a Plan before anything changes."""
