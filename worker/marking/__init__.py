"""The job that brings a quiz up to date: read, decide, publish."""
