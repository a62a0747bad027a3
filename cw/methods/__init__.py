"""The methods that find word classes. `base` says what one is, and `registry` lists them."""
