from server.fixtures import _served, hold, model, served  # noqa: F401
