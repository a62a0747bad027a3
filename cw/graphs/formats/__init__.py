"""Files that hold a graph or vectors. Each format is one module, and `registry` lists them."""
