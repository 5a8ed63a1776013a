"""Text in, marks out. Knows nothing of Moodle, SQL or Celery."""
