"""What students get: the skeleton and the lesson."""
