"""Private. From a brief to a Phaser game that a browser has played."""
