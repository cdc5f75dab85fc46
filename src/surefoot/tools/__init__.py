"""The built-in tools for files, commands and cards, and what starts other programs."""
