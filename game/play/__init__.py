"""A run in memory, behind the one interface that players use; and ways to set one up."""
