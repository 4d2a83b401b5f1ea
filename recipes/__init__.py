"""Scripts that rebuild what langsample ships: weights, word lists and published figures."""
