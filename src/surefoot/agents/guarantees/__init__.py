"""The guarantees that any agent can have, whichever feature it works for."""
