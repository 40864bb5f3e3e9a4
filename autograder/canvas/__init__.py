"""Canvas's REST API: pulling submissions, and pushing grades and feedback."""
