"""A file's bytes in, the text that a model gets out.

`process` starts a `worker` for each file, and there `formats` picks the reader.
"""
