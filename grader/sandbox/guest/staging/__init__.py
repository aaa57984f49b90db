"""What a staged call is given: typed lines and objects."""
