"""Functions from parts of the View to rows."""
