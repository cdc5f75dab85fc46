"""The tables in a file: finding them, cleaning them, their totals, and SQL over them."""
