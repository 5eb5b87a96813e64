"""The balance laboratory. docs/laboratory.md tells how to use it."""
