"""What an instructor's checks may import. docs/checks.md describes it, and the fixtures."""

from autograder.feedback.result import Finding, Location

__all__ = ["Finding", "Location"]
