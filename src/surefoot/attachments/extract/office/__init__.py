"""What documents, sheets and slides have in common: packages, runs, numbering, charts."""
