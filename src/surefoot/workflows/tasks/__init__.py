"""A task is a conversation. Its top-level run decides, and each step is a child run.

`progress` folds the log, `next_move` says what comes next, and `step_run` does it.
"""
