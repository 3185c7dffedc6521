"""The MCP server: a face on `project.editing` and `timeline` for assistants. Only `tilewright mcp` imports it."""
