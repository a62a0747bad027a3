"""Chinese Whispers and its hierarchy. Nothing here knows about words."""
