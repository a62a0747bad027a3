"""Fuzzing of every parser that the project wrote: `python -m fuzz`."""
