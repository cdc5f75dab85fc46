"""Where a page has tables, and what is in their cells."""
