"""Front ends for other programs: the live API and the MCP server."""
