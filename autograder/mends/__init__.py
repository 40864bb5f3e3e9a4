"""Small edits that let a student's program run. Knows Python, and nothing of any assignment."""
