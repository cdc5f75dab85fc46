"""OpenDocument text, as LibreOffice and Word write it."""
