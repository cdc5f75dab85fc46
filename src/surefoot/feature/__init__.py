"""The protocol through which a feature plugs in, and the features that are installed."""
