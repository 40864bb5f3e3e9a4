"""Reads the data, and runs the reference to make the key. None of this reaches students."""
