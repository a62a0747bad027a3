"""Gold data and the measures that compare word classes with it."""
