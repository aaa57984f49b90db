"""From one student's folder or zip to a submission.

tree (folders and zips) -> files -> choosing -> submission
"""
