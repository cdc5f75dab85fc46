"""What a task does with its workspace's files: their diff, and a worktree for each item."""
