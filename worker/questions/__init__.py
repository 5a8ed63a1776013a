"""Course material in, question bank out. Knows nothing of Moodle, SQL or Celery."""
