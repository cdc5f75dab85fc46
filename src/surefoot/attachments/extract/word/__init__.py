"""Word processors' files and e-books: docx, doc, rtf, odt and epub."""
