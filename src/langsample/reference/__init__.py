"""Tables of typical peers, and comparison with them."""
