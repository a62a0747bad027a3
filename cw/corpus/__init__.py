"""From files to a compact store of tokens, and the words in it."""
