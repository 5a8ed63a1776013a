"""`python -m cli`, for a checkout that is not installed."""

from cli.main import quizmark

quizmark(prog_name="quizmark")
