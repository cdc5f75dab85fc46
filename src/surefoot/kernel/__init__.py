"""A run as a log: its events, their fold, the loop, tools and guarantees."""
