"""What an instructor's checks may import. docs/checks.md describes it, and the fixtures."""

from autograder.feedback.result import Finding

__all__ = ["Finding"]
