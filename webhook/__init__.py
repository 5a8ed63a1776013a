"""Flask: Moodle's events, and the server around them."""
