"""What every command needs, in whichever folder it lives: the API's client, and terminal output."""
