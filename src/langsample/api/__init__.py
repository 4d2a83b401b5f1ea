"""The public functions, which the command line and the app both go through."""
