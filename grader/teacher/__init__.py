"""All that only the teacher has. No handout, bundle or workbench holds any of it."""
