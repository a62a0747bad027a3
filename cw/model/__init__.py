"""A model: what induction leaves, how it is stored, and what can be asked of it."""
