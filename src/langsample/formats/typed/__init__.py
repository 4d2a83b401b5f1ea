"""Transcripts as people type them: rows, then speakers, then notes apart from speech."""
