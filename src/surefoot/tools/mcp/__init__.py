"""The MCP client. Only `transports` imports the SDK, which takes a second to load."""
