"""Graphs: built from corpora and vectors, read from and written to files."""
