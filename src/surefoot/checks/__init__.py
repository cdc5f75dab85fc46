"""A command that must pass: what it was before the model began, and whether a pass counts."""
