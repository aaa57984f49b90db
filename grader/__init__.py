"""A maze course that grades itself. Exercises are written against `grader.course`."""
