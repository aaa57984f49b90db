"""An exercise that a teacher writes on the page: its trial, and its way into a course."""
