"""`autograder bench`: what grading costs, against running the same program by hand."""
