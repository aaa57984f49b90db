"""From results to what people read. Language and format are chosen here."""
