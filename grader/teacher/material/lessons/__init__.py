"""A course's lesson, as Markdown, as a page and as a notebook."""
