"""Proves an assignment before it is set: here, in the kit and in the Gradescope package."""
