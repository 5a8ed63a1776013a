"""Banks as files, and their import into Moodle."""
