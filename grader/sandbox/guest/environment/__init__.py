"""What the student's code finds around it: library, files, output, time and chance."""
