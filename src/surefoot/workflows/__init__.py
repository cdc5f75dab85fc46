"""Private. Declared steps, run by a shell, Claude Code, Codex or our own agent."""
