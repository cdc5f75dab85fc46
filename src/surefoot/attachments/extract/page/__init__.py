"""From words that are placed on a page, by a PDF or by OCR, to paragraphs and tables."""
