"""The marking page: a small local server on top of a graded class's output folder."""
