"""Adding codes: the detector interface, the shipped network, and the rules around them."""
