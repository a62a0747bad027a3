"""Teaching: the user's labels, the questions worth asking, and the tagger that learns named tags from them."""
