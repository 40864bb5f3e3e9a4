"""Runs in the sandbox, beside the reference solution."""
