"""What was handed in is never overwritten. What counts is derived from it, and from the teacher's decisions.

drops (kept whole) -> reader -> owners (whose is what) -> history (what counts for one student)
"""
