"""Scripts that write the generated parts of the project. `make docs` and `make fit` run them."""
