"""The Celery jobs and all that they use."""
