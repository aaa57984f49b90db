"""What the teacher gives away: the students' folder and the platforms' autograders. No solution is in either."""
