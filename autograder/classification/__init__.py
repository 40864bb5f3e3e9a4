"""A classifier that is judged by precision and recall, whatever its labels and its data."""
