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
