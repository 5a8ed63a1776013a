"""Trains the tagger and the question generator."""
