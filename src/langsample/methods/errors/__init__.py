"""Morley's error detectors (2016, chapter 6)."""
