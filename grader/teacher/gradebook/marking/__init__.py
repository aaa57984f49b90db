"""The teacher's marks, and the sheet in which they can be typed."""
