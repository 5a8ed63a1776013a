"""One reader for each format of course material."""
