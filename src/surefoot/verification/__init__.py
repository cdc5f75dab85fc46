"""Tracing the figures and quotations of a draft to its sources, with no model as judge."""
