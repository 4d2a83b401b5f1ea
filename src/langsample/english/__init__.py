"""English word lists, spelling and inflection."""
