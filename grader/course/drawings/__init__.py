"""What a turtle has drawn: as data, compared with another drawing, and shown."""
