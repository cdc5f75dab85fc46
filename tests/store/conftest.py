from server.fixtures import served_on_each  # noqa: F401
