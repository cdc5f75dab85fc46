"""The agent that writes and changes a game, and the kits that stand in for it."""
