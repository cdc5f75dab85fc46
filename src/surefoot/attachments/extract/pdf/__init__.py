"""PDF, a page at a time, through PDFium."""
