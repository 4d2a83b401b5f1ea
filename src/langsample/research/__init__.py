"""Evaluation of detectors, through their common interface."""
