from server.fixtures import _served, model, served, served_on_each  # noqa: F401
