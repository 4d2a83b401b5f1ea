"""The markup of two corpora of adult speech, which is read and never written."""
