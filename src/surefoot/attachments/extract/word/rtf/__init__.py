"""Rich Text Format, as of version 1.9 of its specification."""
