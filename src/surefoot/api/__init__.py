"""What every route needs, in whichever folder it lives: the token, bodies and errors."""
