"""A user's file as an attachment: its upload, its name and its text."""
