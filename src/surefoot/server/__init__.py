"""Private. The HTTP API: routes and event streams, with no logic of their own."""
