"""Runs the reference solution in the sandbox: its classifier for the key, and then all of it."""

import json
import textwrap
from dataclasses import dataclass, replace

from autograder.classification.csv_set import CsvSet
from autograder.classification.dataset import LabelledSet
from autograder.classification.diagnose.printed import readings
from autograder.classification.numbers import written
from autograder.classification.task import Task
from autograder.errors import GraderError
from autograder.own_task.rubric import OwnTaskRubric
from autograder.own_task.solution.child.label import label_texts
from autograder.own_task.solution.data_files import SavedSet
from autograder.own_task.solution.mistakes import WrongVersion, with_mistake
from autograder.runner.records import Request, Run, value_of
from autograder.runner.runner import Runner
from autograder.submissions.names import is_program, pattern_rank
from autograder.text import last_lines, one_line

TEXTS_FILE = "texts-to-label.json"
# For one classifier on one set.
SECONDS, OUTPUT_MB = 120, 400


@dataclass(frozen=True)
class Labels:
    """What child/label.py gives."""

    letters: str
    problem: str


class Reference:
    def __init__(self, rubric: OwnTaskRubric, files: dict[str, bytes], runner: Runner) -> None:
        self.rubric, self.files, self.runner = rubric, files, runner
        programs = [name for name in files if is_program(name, rubric.files.program)]
        if not programs:
            raise GraderError(
                f"{rubric.reference} has no file with a name like {rubric.files.program[0]}. "
                "Name the solution as students must name theirs, or change `files.program`."
            )
        self.program = min(programs, key=lambda name: pattern_rank(name, rubric.files.program) or 0)

    def labelled(self, saved: SavedSet, task: Task, mistakes: list[WrongVersion]) -> SavedSet:
        """The set, with each example's letter by the right classifier and by each wrong one."""
        versions = {f"{self.rubric.reference}/{self.program}": self.files}
        versions |= {each.file: with_mistake(self.files, each) for each in mistakes}
        columns = [self._letters(saved, task, *version) for version in versions.items()]
        examples = [
            replace(example, letters="".join(letters))
            for example, *letters in zip(saved.examples, *columns, strict=True)
        ]
        return replace(saved, examples=examples)

    def _letters(self, saved: SavedSet, task: Task, name: str, files: dict[str, bytes]) -> str:
        options = {
            "function": self.rubric.task.classifier,
            "file": TEXTS_FILE,
            "letters": {label.name.lower(): letter for letter, label in task.by_letter.items()},
        }
        texts = json.dumps([example.text for example in saved.examples]).encode()
        request = Request(files | {TEXTS_FILE: texts}, self.program, [], label_texts, options)
        run = self.runner.perform(request, SECONDS, OUTPUT_MB)()
        labels = value_of(run, Labels)
        if labels and not labels.problem:
            return labels.letters
        # A wrong version is run inside a copy of the reference, whose lines are not its own.
        problem = _trouble(run, with_line=files is self.files)
        if labels is None:
            raise GraderError(f"{name} could not label the examples: {problem}")
        if labels.problem.startswith("there is no function"):
            raise GraderError(
                f"{name}: {problem or labels.problem}. The rubric's `task.classifier` names the "
                "function that takes a text and returns its label."
            )
        where = saved.examples[len(labels.letters)].where
        advice = f" {problem}" if problem else " Is it the task's `abstain`?"
        raise GraderError(f"{name}: for {where}, {labels.problem}.{advice}")

    def check_output(self, dataset: LabelledSet) -> None:
        """Raises GraderError unless the whole program prints what its classifier's labels give."""
        request = Request(self.files, self.program, [*dataset.arguments], has_workers=True)
        run, wanted = self.runner.perform(request, SECONDS, OUTPUT_MB)(), dataset.numbers()
        found = readings({"": run.stdout}, dataset.task)
        if any(each.is_precise and each.agree(each.numbers(""), wanted) for each in found):
            return
        given = " ".join(map(str, dataset.arguments))
        lines = [
            f"{self.rubric.reference}/{self.program} does not print the right numbers for {given}.",
            f"By the labels that {self.rubric.task.classifier} gives, `task.outputs` asks for:",
            *(f"  {name}: {written(n, dataset.task.places)}" for name, n in wanted.items()),
            f"It ends with {_trouble(run)}" if _trouble(run) else "It prints:",
            textwrap.indent(last_lines(run.stdout, len(wanted) + 3), "  "),
        ]
        if isinstance(dataset, CsvSet):
            header = dataset.text(given).partition("\n")[0]
            lines.append(f"Programs get a clean copy, with commas and the header `{header}`.")
        raise GraderError("\n".join(filter(None, lines)))


def _trouble(run: Run, with_line: bool = True) -> str:
    """How a run went wrong, in a few words. Empty if it did not."""
    if run.stopped:
        return f"{run.stopped}, at a limit of {SECONDS} seconds and the rubric's `memory_mb`."
    if not run.crash:
        return one_line(run.stderr[-300:]) if run.exit_code else ""
    crash = run.crash
    place = f" in {crash.file}, line {crash.line}" if with_line and crash.line else ""
    package = " List it under the rubric's `packages`." if crash.missing_module else ""
    return f"{crash.kind}{place}: {one_line(crash.message)}.{package}"
