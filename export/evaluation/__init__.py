"""Agreement with human marks. Needs no torch."""
