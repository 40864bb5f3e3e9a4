"""What an instructor's checks may import. docs/checks.md describes it, and the fixtures."""

from autograder.classification.checks import test_format as check_format
from autograder.classification.checks import test_metric as check_metric
from autograder.classification.checks import test_program as check_numbers
from autograder.classification.evidence import Evidence
from autograder.classification.locate.search import locate
from autograder.classification.one_label import OneLabel
from autograder.classification.record import recording
from autograder.feedback.result import Finding, Location
from autograder.storage import cached

__all__ = [
    "Evidence",
    "Finding",
    "Location",
    "OneLabel",
    "cached",
    "check_format",
    "check_metric",
    "check_numbers",
    "locate",
    "recording",
]
