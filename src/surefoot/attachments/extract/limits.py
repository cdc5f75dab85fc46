"""Each limit is well above real use. docs/reading-files.md has the measurements."""

MB = 1024 * 1024

MAX_BYTES = 100 * MB
MAX_UNPACKED_BYTES = 512 * MB
MAX_MEMORY_BYTES = 2048 * MB
MAX_CHARS = 20_000_000
MAX_CELLS = 5_000_000
MAX_PAGES = 20_000
MAX_SECONDS = 120
MAX_WORKERS = 4

MAX_FILES = 500
"""Inside one archive, folder or mail, at all depths together."""
MAX_DEPTH = 3

MAX_OCR_PAGES = 1000
MAX_OCR_SECONDS = 300
"""For one page."""
MAX_OCR_MEMORY_BYTES = 6144 * MB
MAX_OCR_WORKERS = 2
