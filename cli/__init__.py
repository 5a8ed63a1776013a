"""The `quizmark` command: arguments and printing only."""
