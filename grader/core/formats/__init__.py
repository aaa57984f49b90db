"""Text as people save it, and as spreadsheets read it."""
