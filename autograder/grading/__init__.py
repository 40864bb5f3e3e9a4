"""From a student's files to a result: pytest runs the checks, and scoring.py gives the points."""
