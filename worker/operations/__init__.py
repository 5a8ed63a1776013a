"""What an admin asks of the running service."""
