"""`make lint` holds the assignments to autograder.checks, and this holds that to the manual."""

from autograder import checks
from tests.support import ROOT


def test_every_name_that_a_check_can_import_is_documented():
    manual = (ROOT / "docs" / "checks.md").read_text()
    assert [name for name in checks.__all__ if f"`{name}" not in manual] == []
