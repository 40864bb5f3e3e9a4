"""What to tell the student, most pressing first. With no known mistake, only the evidence."""

from collections.abc import Iterator
from dataclasses import dataclass

from autograder.assignment import Assignment
from autograder.diagnose.diagnosis import Diagnosis
from autograder.diagnose.slips import SLIPS
from autograder.explain.reviews import shortest_disagreement
from autograder.explain.tables import arithmetic
from autograder.feedback.result import Finding
from autograder.grading.plugin import Verdict
from autograder.reviews.metrics import LABEL_NAMES
from autograder.runner.records import Observations
from autograder.text import last_lines, number, one_line

PLAIN_TITLES = {
    "runs": "Your program does not run to the end",
    "classifier": "Your labels are not the expected ones",
    "metric": "One of your formulas is not right yet",
    "program": "Your five numbers are not all right yet",
    "format": "Your output is not in the handout's form",
    "write_up": "Your error analysis is not there yet",
}

WHAT_REACHES_THE_FORMULAS = (
    "Print your predictions and the true labels side by side for the tiny set. There should be one "
    "pair for each review, with both spelt alike; a function that only prints its label gives "
    "back None. Last, check the order in which you print the five numbers."
)


@dataclass(frozen=True)
class Explainer:
    assignment: Assignment
    diagnosis: Diagnosis
    seen: Observations
    verdicts: dict[str, Verdict]

    def findings(self) -> list[Finding]:
        found = [*self.trouble(), *self.classifier(), *self.metrics(), *self.slips()]
        explained = {item for finding in found if not finding.accepted for item in finding.items}
        # Whatever else lost points still gets a word, once for each kind of check.
        for check in dict.fromkeys(item.check for item in self.assignment.rubric.items):
            if left := [item for item in self.failed(check) if item not in explained]:
                found.append(self.from_verdict(left))
        return found

    def failed(self, *checks: str) -> list[str]:
        return [
            item.id
            for item in self.assignment.rubric.items
            if item.check in checks
            and self.verdicts.get(item.id, Verdict("not-run")).state == "failed"
            and not self.verdicts[item.id].blocked
        ]

    def named(self, *stages: str) -> list[str]:
        mistakes = self.assignment.key.mistakes
        return [name for name in self.diagnosis.account.ids if mistakes[name].stage in stages]

    def accepted(self, mistake: str) -> str:
        accept = self.assignment.rubric.accept
        return (accept[mistake] or "This costs you nothing.") if mistake in accept else ""

    def trouble(self) -> Iterator[Finding]:
        if trouble := self.diagnosis.trouble:
            blocked = [item for item, verdict in self.verdicts.items() if verdict.blocked]
            dataset = self.assignment.datasets.get(trouble.dataset)
            is_first = dataset is self.assignment.public_sets[0]
            where = f"This happened on {dataset.spec.title}." if dataset and not is_first else ""
            yield Finding(
                trouble.failure.title, trouble.message, blocked, where, quote=trouble.detail
            )

    def classifier(self) -> Iterator[Finding]:
        items, names = self.failed("classifier"), self.named("classifier")
        shown = shortest_disagreement(self.assignment, self.diagnosis.account)
        dataset, example, quote = shown or ("", "", "")
        if len(names) > 1:  # the review would illustrate only one of them
            dataset, example, quote = "", "", ""
        for name in names:
            mistake, note = self.assignment.key.mistakes[name], self.accepted(name)
            yield Finding(mistake.title, mistake.message, items, example, dataset, quote, note)
        if items and shown and (len(names) != 1 or self.accepted(names[0])):
            yield Finding(
                "Your classifier and the handout's disagree",
                "Here is the shortest review on which they do. Follow it through your program, "
                "and print what you have after cleaning, after splitting and after counting.",
                items,
                shown.sentence,
                shown.dataset,
                shown.text,
            )

    def metrics(self) -> Iterator[Finding]:
        items, names = self.failed("metric", "program"), self.named("files", "metrics", "printing")
        dataset, example = next(self.wrong_sums(), ("", ""))
        for name in names:
            mistake = self.assignment.key.mistakes[name]
            shown = example if len(names) == 1 and mistake.stage != "files" else ""
            yield Finding(
                mistake.title, mistake.message, items, shown, dataset, accepted=self.accepted(name)
            )
        if items and not names:
            if evidence := list(self.wrong_functions(items)):
                yield from evidence
            elif example:
                functions = self.diagnosis.functions
                formulas_right = len(functions) == 3 and all(f.right for f in functions.values())
                message = (
                    "Your formulas are right when we call them, so look at what reaches them."
                    if formulas_right
                    else "Compare your formula with the working here, then look at what reaches it."
                ) + f" {WHAT_REACHES_THE_FORMULAS}"
                title = "Your numbers do not follow from your labels"
                yield Finding(title, message, items, example, dataset)

    def wrong_sums(self) -> Iterator[tuple[str, str]]:
        for dataset in self.assignment.public_sets:
            for position in range(5):
                if working := arithmetic(self.diagnosis.account.sets[dataset.id], position):
                    yield dataset.id, f"On {dataset.spec.title}, {working}"

    def wrong_functions(self, items: list[str]) -> Iterator[Finding]:
        for metric, function in self.diagnosis.functions.items():
            misses = function.short_misses or function.lecture_misses
            if not (function.sure and misses) or len(misses[0].example.gold) > 10:
                continue
            example, got, (top, bottom) = misses[0]
            lists = {"true labels:": example.gold, "predictions:": example.predicted}
            subject = f" for {LABEL_NAMES[example.relevant]} reviews" * (metric != "accuracy")
            yield Finding(
                f"Your function gives the wrong {metric} on a short list",
                f"Call {one_line(function.name, 60)} on these lists, and follow it by hand.",
                items,
                f"Here {metric}{subject} is {top}/{bottom}. "
                f"Your function gives {got if isinstance(got, str) else number(got)}.",
                quote="\n".join(
                    f"{name} {', '.join(LABEL_NAMES[label] for label in labels)}"
                    for name, labels in lists.items()
                ),
            )

    def slips(self) -> Iterator[Finding]:
        for name in self.diagnosis.slips:
            slip, quote = SLIPS[name], self.output() * (name == self.diagnosis.slips[0])
            example = f"On {self.assignment.public_sets[0].spec.title} it prints:" * bool(quote)
            yield Finding(
                slip.title,
                slip.message,
                self.failed("format"),
                example,
                "",
                quote,
                self.accepted(name),
            )

    def output(self) -> str:
        run = self.seen.runs.get(self.assignment.public_sets[0].id)
        return last_lines(run.stdout) if run else ""

    def from_verdict(self, items: list[str]) -> Finding:
        item = next(item for item in self.assignment.rubric.items if item.id == items[0])
        quote = self.output() if item.check == "format" else ""
        dataset = self.assignment.datasets.get(item.dataset)
        where = f" That is on {dataset.spec.title}." if dataset else ""
        # Only the first item is described, so only its visibility may reveal this.
        return Finding(
            PLAIN_TITLES[item.check],
            f"{self.verdicts[item.id].reason}{where} {item.hint}",
            [item.id],
            quote=quote,
        )
