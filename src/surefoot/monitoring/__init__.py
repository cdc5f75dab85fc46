"""Seeing how an installation is doing: traces, metrics and the doctor."""
