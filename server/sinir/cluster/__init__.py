"""What several server processes and their workers do through Redis. Nothing here is loaded without it."""
