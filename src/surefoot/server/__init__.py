"""The HTTP app with its core routes, and the `serve` and `worker` processes."""
