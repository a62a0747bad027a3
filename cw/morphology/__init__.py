"""What spelling says about a word, learnt from a vocabulary alone."""
