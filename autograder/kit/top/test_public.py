"""The public checks, for pytest and for your editor's test panel."""

from autograder.grading.checks import *  # noqa: F403
