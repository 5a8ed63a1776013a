"""The client of the plugin's web service, and Moodle's formats."""
