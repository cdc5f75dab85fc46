"""Private. The built-in tools for files, commands and cards."""
