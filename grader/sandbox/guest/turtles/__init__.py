"""`turtle` and TigerJython's `gturtle`, drawing into a log instead of a window."""
