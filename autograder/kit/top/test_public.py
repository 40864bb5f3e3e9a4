"""The public checks, for pytest and for your editor's test panel."""

from autograder.kit.pytest_plugin import public_checks

globals().update(public_checks())
