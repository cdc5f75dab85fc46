"""Word processors' files and e-books: docx, doc, rtf, odt and epub.

Each format's reader writes runs of text into a `Story`, which marks them in the same way for all.
"""
