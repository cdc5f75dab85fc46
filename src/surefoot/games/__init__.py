"""The feature that turns a brief into a Phaser game that a browser has played."""
