"""The AG-UI protocol. Only `routes` is imported before a client comes."""
