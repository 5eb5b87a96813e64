"""Play without sight: the same modes, as lines of text that only ever append."""
