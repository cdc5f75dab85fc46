"""A task is a conversation. Its top-level run conducts, and each step is a child run.

`progress` folds the log, `course` decides what comes next, and `step` does it.
"""
