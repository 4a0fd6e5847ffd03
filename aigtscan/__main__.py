"""`python -m aigtscan`."""

from aigtscan.cli import main

main(prog_name="aigtscan")
