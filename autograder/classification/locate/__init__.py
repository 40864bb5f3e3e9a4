"""Finds the line of a named mistake, by trying small edits until one makes it go away."""
