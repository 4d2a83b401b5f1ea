"""The maze detectors of Morley (2016, chapter 5) and Fitzgerald et al. (2009)."""
