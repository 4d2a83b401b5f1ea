"""`python -m langsample`."""

from langsample.cli import main

main()
