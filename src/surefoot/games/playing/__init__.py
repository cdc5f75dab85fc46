"""Playing a game in Chromium, and recording what happens."""
