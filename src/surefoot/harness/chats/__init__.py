"""Talking to an app that keeps the history itself, and sends all of it with each message."""
