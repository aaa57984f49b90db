"""What students never get: solutions, model proofs and the catalogue of mistakes."""
