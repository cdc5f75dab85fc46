from server.fixtures import _served, model, served  # noqa: F401
