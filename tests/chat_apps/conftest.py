from server.fixtures import _served, hold, model, served, served_on_each  # noqa: F401
