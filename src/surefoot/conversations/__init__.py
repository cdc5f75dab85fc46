"""Conversations as a person uses them: messages, cards, results, forks and deletion."""
