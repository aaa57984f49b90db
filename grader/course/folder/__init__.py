"""What lies in a course's folder: its manifest, files of solutions, proofs and a handout's edition."""
