"""The feature that turns attachments into a digest, a choice and a deliverable."""
