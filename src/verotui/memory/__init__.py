"""What verotui keeps between runs, in the workspace's SQLite database."""
