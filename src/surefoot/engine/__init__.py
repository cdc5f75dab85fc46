"""Private. Which process advances which run."""
