"""Rich Text Format 1.9."""
