"""A tool's schema, in the form that every provider takes."""

from surefoot.text.schemas import sendable_schema

__all__ = ["sendable_schema"]
