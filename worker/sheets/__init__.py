"""Files of answers: a teacher's own sheet, or Moodle's Responses export."""
