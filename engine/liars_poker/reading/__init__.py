"""Cards and bids as people say them."""
