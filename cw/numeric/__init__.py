"""Arrays, compiled kernels and threads. Nothing here knows of words or files."""
