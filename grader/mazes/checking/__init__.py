"""What the units' checks, points and diagnoses share."""
