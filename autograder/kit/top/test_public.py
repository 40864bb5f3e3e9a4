"""The public checks, for pytest and for your editor's test panel."""

from autograder.check.checks import *  # noqa: F403
