"""The OpenAI Chat Completions protocol, in which an agent is a model."""
