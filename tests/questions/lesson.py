from pathlib import Path

LESSON = Path(__file__).with_name("lesson.md")
