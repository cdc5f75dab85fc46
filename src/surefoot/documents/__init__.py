"""Private. Attachments in, deliverables out."""
