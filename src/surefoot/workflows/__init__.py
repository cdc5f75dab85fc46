"""The feature that runs declared steps by a shell, Claude Code, Codex or our own agent."""
