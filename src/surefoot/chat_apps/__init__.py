"""Serving chat apps, which keep the history themselves and resend it with each message."""
