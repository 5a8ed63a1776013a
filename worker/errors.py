"""The error whose message is meant for the user."""


class QuizmarkError(Exception):
    """Names the cause and the fix, and holds no answer text or secret."""
