"""Private. Built-in and users' agents, their settings, and delegation."""
