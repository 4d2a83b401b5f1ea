"""Syntax for the methods that need it: a trainable parser, trees, and a strict grammar."""
