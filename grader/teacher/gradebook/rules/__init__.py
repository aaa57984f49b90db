"""The teacher's settings: what counts, the scale, and lateness."""
