"""The `feedback` fixture: what a check can say, besides passing or failing."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NoReturn

from autograder.feedback.result import Details, Finding
from autograder.grading.checked import Checked, Credit
from autograder.records import converter


class Feedback:
    def __init__(self, checked: Checked) -> None:
        self.checked = checked
        self.begin("")

    def begin(self, item: str) -> None:
        """The plugin calls this before each check."""
        self.item = item
        self.credits: list[Credit] = []
        # The ids of the mistakes that the check itself named.
        self.named: list[str] = []
        self.remark = ""
        self.blocked = False
        # The stage that the check judges, if it says so, and the function that it last called.
        self.stage = ""
        self.function = ""

    def credit(self, share: float, reason: str = "", if_accepted: Iterable[str] = ()) -> None:
        """Should the check fail, it keeps this share of its points, from 0 to 1.

        With `if_accepted`, only if the rubric accepts those mistakes. The best share counts.
        """
        if not 0 <= share <= 1:
            raise ValueError(f"a share is from 0 to 1, not {share}")
        self.credits.append(Credit(share, reason, tuple(if_accepted)))

    def note(self, text: str) -> None:
        """Says why the check passed, where that is not obvious."""
        self.remark = text

    def advice(self, text: str) -> None:
        """Tells the student something that costs no points."""
        if text not in self.checked.advice:
            self.checked.advice.append(text)

    def flag(self, text: str) -> None:
        """Asks staff to look, which makes the status `review`."""
        if text not in self.checked.flags:
            self.checked.flags.append(text)

    def explain(self, finding: Finding) -> None:
        """Says what is wrong. Unless it names its items, it accounts for the current one."""
        if finding.id and not (finding.items or finding.blocks):
            self.named.append(finding.id)
        findings, items = self.checked.findings, finding.items or [self.item]
        for index, known in enumerate(findings):
            if (known.id, known.title) == (finding.id, finding.title) and (
                finding.id or known.location == finding.location
            ):
                all_items = [*dict.fromkeys(known.items + items)]
                place = known.location or finding.location
                findings[index] = replace(known, items=all_items, location=place)
                return
        findings.append(replace(finding, items=items))

    def stop(self, finding: Finding) -> NoReturn:
        """Fails the check, because this finding keeps it from seeing the work."""
        import pytest  # only a worker needs it: see workers.py

        self.explain(replace(finding, blocks=True))
        self.blocked = True
        pytest.fail(f'See "{finding.title}".', pytrace=False)

    def show(self, details: Details) -> None:
        """Gives the templates their tables and examples."""
        self.checked.details = converter().unstructure(details)
