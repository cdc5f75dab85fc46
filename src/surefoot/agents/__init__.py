"""Agents by name: built in, in users' files or in Python, with their skills and delegation."""
