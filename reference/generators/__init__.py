"""Right and wrong maze generators, and the calibration of the statistical checks on them."""
