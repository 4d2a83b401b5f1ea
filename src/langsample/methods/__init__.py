"""Trainable detectors, one folder for each method."""
