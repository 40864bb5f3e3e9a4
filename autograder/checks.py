"""What an instructor's checks may import. docs/checks.md describes it, and the fixtures."""

from autograder.feedback.result import Finding, Location
from autograder.storage import cached

__all__ = ["Finding", "Location", "cached"]
