"""What the courses of all Jass games share: staged deals, goals, quizzes, and the table's aids."""
