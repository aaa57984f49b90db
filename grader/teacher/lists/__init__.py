"""Class lists and other tables, and the people in them."""
