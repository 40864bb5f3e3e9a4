"""From a download to each student's files."""
