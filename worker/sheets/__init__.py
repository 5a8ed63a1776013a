"""Files of answers: JSON Lines and CSV."""
