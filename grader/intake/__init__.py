"""From what people hand in to programs."""
