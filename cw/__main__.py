"""`python -m cw`."""

from cw.cli import main

main(prog_name="cw")
