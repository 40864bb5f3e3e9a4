"""Makes the runs for a program that is given a whole set, and prints its numbers."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from autograder.classification.assignment import ClassificationAssignment
from autograder.classification.child.alone import call_alone
from autograder.classification.csv_set import CsvSet
from autograder.classification.dataset import LabelledSet
from autograder.classification.diagnose.facts import gather_facts
from autograder.classification.diagnose.printed import count_among
from autograder.classification.lecture import CALLS
from autograder.classification.numbers import agreeing
from autograder.classification.observations import CarriedOver, MetricTrial, Observations
from autograder.classification.record import record_of, recording
from autograder.classification.recorded_runs import add_records, output_settles
from autograder.classification.spelling import label_patterns, ways_to_spell
from autograder.classification.task import NO_LABEL
from autograder.grading.submission import Submission
from autograder.runner.child.program import ENOUGH_OPENS
from autograder.runner.records import Run, value_of


@dataclass
class Classifier:
    """One way of calling the student's functions that gives a label."""

    name: str
    # Whether this is surely how the program itself labels an example.
    sure: bool
    # The letters that it gives the examples of each folder.
    by_folder: list[str]
    # The functions, each of which is given what the one before it returned.
    steps: list[str]


@dataclass
class Functions:
    """What child/alone.py found."""

    classifiers: list[Classifier] = field(default_factory=list)
    metrics: list[MetricTrial] = field(default_factory=list)
    carried_over: CarriedOver | None = None


class FolderRuns:
    def __init__(self, assignment: ClassificationAssignment, submission: Submission) -> None:
        self.assignment = assignment
        self.submission = submission
        self.task = assignment.task
        self.seen = Observations()
        # The way of calling that best fits what the program prints.
        self.classifier: Classifier | None = None

    def observe(self) -> Observations:
        """Runs the program on every set. Where its output leaves a doubt, it also records the runs
        on the small sets, and calls its functions alone."""
        seen, datasets = self.seen, self.assignment.datasets.values()
        public = [each for each in self.assignment.public_sets if not each.large]
        unseen = [each for each in datasets if each.unseen and not each.large]
        large = [each for each in datasets if each.large]

        self._run_first(public[0])
        self._run_on(public[1:])
        # The slow runs take a spare core while the rest go on.
        waits = {} if self.stopped else {each.id: self._start(each) for each in large}
        self._find_functions(public)
        needs_record = not output_settles(self.assignment, seen.runs)
        if needs_record:
            self._record(public)
            self._drop_classifier_that_gets_no_text(public[0])
            self._look_for_carrying_over(public[0])
        for dataset in self.assignment.extra_sets:
            if run := self.run_extra(dataset):
                seen.extra_runs[dataset.id] = run
        if needs_record:
            self._record(unseen)
        else:
            self._run_on(unseen)
        seen.runs |= {name: wait() for name, wait in waits.items()}

        seen.runs = {each.id: seen.runs[each.id] for each in datasets if each.id in seen.runs}
        seen.unread = {
            name
            for name, run in seen.runs.items()
            if run.opened < min(self.assignment.datasets[name].files_to_open, ENOUGH_OPENS)
        }
        facts = gather_facts(self.assignment, seen)
        # Unseen sets get a process of their own, so they cannot leak into public feedback.
        for group in (unseen, *([each] for each in large)):
            if not all(facts.sets[each.id].labels for each in group):
                self._classify(group)
        return seen

    @property
    def stopped(self) -> bool:
        """Whether a run had to be stopped. The next would then only pay the limit again."""
        return any(run.stopped for run in self.seen.runs.values())

    def run_extra(self, dataset: LabelledSet) -> Run | None:
        """The run on a set that no item is about, if the program could show anything there."""
        reads_examples = any(run.opened for run in self.seen.runs.values())
        return self._start(dataset)() if reads_examples and not self.stopped else None

    def run_on(self, program: Submission, dataset: LabelledSet) -> Run:
        """Runs the program or a copy on one set, as the program itself was run."""
        return self._as_needed(program, dataset).run(*dataset.arguments, check=False)

    def recording(self, program: Submission, light: bool = False) -> Submission:
        """The program or a copy, with a record kept of each run."""
        words = self.assignment.conventions.folder_words if self.seen.redirected else None
        return recording(program, folder_words=words, light=light, labels=len(self.task.by_letter))

    def call_alone(self, datasets: list[LabelledSet], **options: Any) -> Functions:
        """Calls the student's functions. Keeps only the classifiers that labelled every example."""
        conventions = self.assignment.conventions
        task = vars(conventions) | {
            "patterns": label_patterns(self.task),
            "spellings": ways_to_spell(self.task),
            "folder_names": [words[-1] for words in conventions.folder_words],
        }
        if isinstance(first := self.assignment.public_sets[0], CsvSet):
            task |= {"columns": first.columns, "labels": [each.name for each in self.task.labels]}
        given = [argument for dataset in datasets for argument in dataset.arguments]
        run = self.submission.run(*given, check=False, driver=call_alone, task=task, **options)
        found = value_of(run, Functions) or Functions()
        found.classifiers = [
            classifier
            for classifier in found.classifiers
            if all(map(self._is_whole, self._by_set(classifier, datasets).values(), datasets))
            if self._is_the_programs_own(classifier)
        ]
        return found

    def _run_first(self, dataset: LabelledSet) -> None:
        """The first run settles how the program gets its folders, and whether it reads them."""

        def share_right(run: Run) -> float:
            return count_among(run.stdout, dataset.expected, self.task) / len(dataset.expected)

        run = self.submission.run(*dataset.arguments, check=False, rate=share_right)
        is_unread = run.opened < dataset.files_to_open and not run.stopped
        if is_unread and self._names_a_folder() and not self._misses_one_typed_in_file(run):
            self.seen.redirected = True
            again = self._start(dataset)()
            self.seen.redirected = again.opened >= max(run.opened + 1, min(dataset.sizes))
            run = again if self.seen.redirected else run
        self.seen.runs[dataset.id] = run

    def _names_a_folder(self) -> bool:
        if not self.assignment.conventions.folder_words:
            return False
        words = self.assignment.conventions.folder_words[0]
        forms = "|".join([*words, *map(str.title, words)])
        pattern = re.compile(f"(?<![A-Za-z])({forms})(?![A-Za-z])")
        return any(map(pattern.search, self.submission.strings))

    def _misses_one_typed_in_file(self, run: Run) -> bool:
        """Such a line was left in from trying something, and says nothing of the folders."""
        missing = run.crash.name if run.crash else ""
        return missing.endswith(".txt") and missing in self.submission.strings

    def _run_on(self, datasets: list[LabelledSet]) -> None:
        for dataset in datasets:
            if not self.stopped:
                self.seen.runs[dataset.id] = self._start(dataset)()

    def _start(self, dataset: LabelledSet) -> Callable[[], Run]:
        return self._as_needed(self.submission, dataset).start(*dataset.arguments)

    def _as_needed(self, program: Submission, dataset: LabelledSet) -> Submission:
        """Only the driver that keeps the record can lead a program's own folders to ours."""
        return self.recording(program, dataset.large) if self.seen.redirected else program

    def _record(self, datasets: list[LabelledSet]) -> None:
        """Makes recorded runs. Each also serves as its set's run, if that has none."""
        seen, program = self.seen, self.recording(self.submission)
        add_records(seen.recorded, datasets, lambda each: program.run(*each.arguments, check=False))
        seen.runs = seen.recorded | seen.runs

    def _is_the_programs_own(self, classifier: Classifier) -> bool:
        """Functions that we chain are no classifier of the program's, unless it uses them all."""
        names = {step.rpartition(".")[2] for step in classifier.steps}
        return len(names) == 1 or names <= self.submission.source.used_names()

    def _drop_classifier_that_gets_no_text(self, dataset: LabelledSet) -> None:
        """We may give a function the text of an example, where the program gives it the name."""
        run = self.seen.recorded[dataset.id]
        if not self.classifier or run.opened:
            return
        if record_of(run).times_called(self.seen.classifier_steps[-1]) >= len(dataset.examples):
            self.classifier, self.seen.labels, self.seen.labels_unread = None, {}, True

    def _look_for_carrying_over(self, dataset: LabelledSet) -> None:
        """A classifier with wrong labels may keep its counts from one example to the next."""
        if not self.classifier or self.seen.labels[dataset.id] == dataset.key.labels():
            return
        found = self.call_alone([dataset], way=self.classifier.name, in_pairs=True).carried_over
        if found and {found.first, found.second} <= {*range(len(dataset.examples))}:
            are_labels = {found.alone, found.after} <= self.task.by_letter.keys()
            self.seen.carried_over = found if are_labels else None

    def _find_functions(self, datasets: list[LabelledSet]) -> None:
        found = self.call_alone(datasets, lists=CALLS, may_hang=self.stopped)
        self.seen.metrics = found.metrics

        def merit(classifier: Classifier) -> tuple[int, int]:
            """How like the program's output its numbers are; failing that, how right."""
            printed = right = 0
            labels = self._by_set(classifier, datasets)
            for dataset in datasets:
                numbers = dataset.numbers_for(labels[dataset.id])
                printed += count_among(self.seen.outputs.get(dataset.id, ""), numbers, self.task)
                right += len(agreeing(numbers, dataset.numbers()))
            return printed, right

        if best := max(found.classifiers, key=merit, default=None):
            self.classifier = best
            self.seen.classifier_steps = [step.rpartition(".")[2] for step in best.steps]
            self.seen.labels, self.seen.labels_sure = self._by_set(best, datasets), best.sure

    def _classify(self, datasets: list[LabelledSet]) -> None:
        if self.classifier and any(dataset.id not in self.seen.labels for dataset in datasets):
            for again in self.call_alone(datasets, way=self.classifier.name).classifiers:
                self.seen.labels |= self._by_set(again, datasets)

    def _by_set(self, classifier: Classifier, datasets: list[LabelledSet]) -> dict[str, str]:
        size = len(self.task.labels)
        return {
            dataset.id: "".join(classifier.by_folder[size * at :][:size])
            for at, dataset in enumerate(datasets)
        }

    def _is_whole(self, labels: str, dataset: LabelledSet) -> bool:
        has_only_letters = not labels.strip(self.task.letters + NO_LABEL)
        return len(labels) == len(dataset.examples) and has_only_letters
