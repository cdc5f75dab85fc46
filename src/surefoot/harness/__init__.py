"""The wiring of all the parts, and `Harness`, the Python API."""
