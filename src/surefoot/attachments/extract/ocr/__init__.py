"""Reads pictures of text, on this machine."""
