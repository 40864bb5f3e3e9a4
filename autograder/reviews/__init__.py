"""Sets of reviews, and the right answers for them as plain data."""
