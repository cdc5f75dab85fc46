"""A file's bytes in, the text that a model gets out.

`reading` has `process` start a `worker` for each file, and there `formats` picks the reader.
"""
