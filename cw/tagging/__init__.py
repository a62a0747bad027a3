"""The tagger, which chooses each token's class in its context."""
