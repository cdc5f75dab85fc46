"""Reading and searching the text that people write, in any encoding and language."""
