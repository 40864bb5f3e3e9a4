"""Makes the runs for a program that is given a folder for each class, and prints its numbers."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from autograder.classification.assignment import ClassificationAssignment
from autograder.classification.child.recorder import run_and_record
from autograder.classification.child.redirect import run_redirected
from autograder.classification.child.survey import survey
from autograder.classification.child.unprinted import MOST_NUMBERS, run_and_keep_numbers
from autograder.classification.dataset import LabelledSet
from autograder.classification.diagnose.printed import count_among
from autograder.classification.lecture import ALL_LISTS
from autograder.classification.numbers import agreeing
from autograder.classification.observations import MetricTrial, Observations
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
    # Where to record its labels while the program runs.
    target: dict[str, Any] | None = None


@dataclass
class Survey:
    """What child/survey.py found."""

    classifiers: list[Classifier] = field(default_factory=list)
    metrics: list[MetricTrial] = field(default_factory=list)


class FolderRuns:
    def __init__(self, assignment: ClassificationAssignment, submission: Submission) -> None:
        self.assignment = assignment
        self.submission = submission
        self.task = assignment.task
        self.seen = Observations()
        # The way of calling that best fits what the program prints.
        self.classifier: Classifier | None = None

    def observe(self) -> Observations:
        """Runs the program on every set, and its functions on the small ones."""
        seen, datasets = self.seen, self.assignment.datasets.values()
        public = [each for each in self.assignment.public_sets if not each.large]
        unseen = [each for each in datasets if each.unseen and not each.large]
        large = [each for each in datasets if each.large]

        self._run_first(public[0])
        self._run_on(public[1:])
        self._find_functions(public)
        # The slow runs take a spare core while the rest go on.
        waits = {} if self.stopped else {each.id: self._start(each) for each in large}
        for dataset in self.assignment.extra_sets:
            if run := self.run_extra(dataset):
                seen.extra_runs[dataset.id] = run
        self._run_on(unseen)
        # Unseen sets get a process of their own, so they cannot leak into public feedback.
        self._classify(unseen)
        if not self.stopped and not any(seen.runs[each.id].stdout.strip() for each in public):
            self._collect_unprinted([*public, *unseen])
        seen.runs |= {name: wait() for name, wait in waits.items()}
        self._label_large_sets(large, unseen)

        seen.runs = {each.id: seen.runs[each.id] for each in datasets if each.id in seen.runs}
        seen.unread = {
            name
            for name, run in seen.runs.items()
            if run.opened < min(len(self.assignment.datasets[name].examples), ENOUGH_OPENS)
        }
        return seen

    @property
    def stopped(self) -> bool:
        """Whether a run had to be stopped. The next would then only pay the limit again."""
        return any(run.stopped for run in self.seen.runs.values())

    def run_extra(self, dataset: LabelledSet) -> Run | None:
        """The run on a set that no item is about, if the program could show anything there."""
        reads_examples = any(run.opened for run in self.seen.runs.values())
        return self._start(dataset)() if reads_examples and not self.stopped else None

    def survey(self, datasets: list[LabelledSet], **options: Any) -> Survey:
        """Calls the student's functions. Keeps only the classifiers that labelled every example."""
        conventions = self.assignment.conventions
        task = vars(conventions) | {
            "patterns": label_patterns(self.task),
            "spellings": ways_to_spell(self.task),
            "folder_names": [words[-1] for words in conventions.folder_words],
        }
        folders = [folder for dataset in datasets for folder in dataset.folders]
        run = self.submission.run(*folders, check=False, driver=survey, task=task, **options)
        found = value_of(run, Survey) or Survey()
        found.classifiers = [
            classifier
            for classifier in found.classifiers
            if all(map(self._is_whole, self._by_set(classifier, datasets).values(), datasets))
        ]
        return found

    def _run_first(self, dataset: LabelledSet) -> None:
        """The first run settles how the program gets its folders, and whether it reads them."""

        def share_right(run: Run) -> float:
            return count_among(run.stdout, dataset.expected, self.task) / len(dataset.expected)

        run = self.submission.run(*dataset.folders, check=False, rate=share_right)
        if not (run.opened or run.stopped) and self._names_a_folder():
            again = self._start_redirected(dataset)()
            if again.opened >= len(dataset.examples):
                run, self.seen.redirected = again, True
        self.seen.runs[dataset.id] = run

    def _names_a_folder(self) -> bool:
        words = self.assignment.conventions.folder_words[0]
        forms = "|".join([*words, *map(str.title, words)])
        pattern = re.compile(f"(?<![A-Za-z])({forms})(?![A-Za-z])")
        return any(map(pattern.search, self.submission.strings))

    def _run_on(self, datasets: list[LabelledSet]) -> None:
        for dataset in datasets:
            if not self.stopped:
                self.seen.runs[dataset.id] = self._start(dataset)()

    def _start(self, dataset: LabelledSet) -> Callable[[], Run]:
        if self.seen.redirected:
            return self._start_redirected(dataset)
        start, source = partial(self.submission.start, *dataset.folders), self.submission.source
        target = self.classifier and self.classifier.target
        # Workers could not be sent a recording function, and threads would mix up its labels.
        if target and not (source.has_workers or "Thread" in source.text):
            return start(driver=run_and_record, target=target, patterns=label_patterns(self.task))
        return start()

    def _start_redirected(self, dataset: LabelledSet) -> Callable[[], Run]:
        words = self.assignment.conventions.folder_words
        return self.submission.start(*dataset.folders, driver=run_redirected, folder_words=words)

    def _find_functions(self, datasets: list[LabelledSet]) -> None:
        lists = [(each.predicted, each.gold, each.relevant) for each in ALL_LISTS]
        found = self.survey(datasets, lists=lists, may_hang=self.stopped)
        self.seen.metrics = [trial for trial in found.metrics if len(trial.results) == len(lists)]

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
            self.seen.labels, self.seen.labels_sure = self._by_set(best, datasets), best.sure

    def _classify(self, datasets: list[LabelledSet]) -> None:
        if self.classifier and any(dataset.id not in self.seen.labels for dataset in datasets):
            for again in self.survey(datasets, way=self.classifier.name).classifiers:
                self.seen.labels |= self._by_set(again, datasets)

    def _label_large_sets(self, large: list[LabelledSet], unseen: list[LabelledSet]) -> None:
        """What was recorded during a run spares a second pass, if it is right on unseen sets."""

        def recorded(dataset: LabelledSet) -> str:
            return str(self.seen.runs.get(dataset.id, Run()).value)

        is_faithful = all(recorded(each) == self.seen.labels.get(each.id) for each in unseen)
        for dataset in large:
            if is_faithful and self._is_whole(recorded(dataset), dataset):
                self.seen.labels[dataset.id] = recorded(dataset)
            self._classify([dataset])

    def _collect_unprinted(self, datasets: list[LabelledSet]) -> None:
        for dataset in datasets:
            if self.seen.runs[dataset.id].crash:
                return
            run = self.submission.run(*dataset.folders, check=False, driver=run_and_keep_numbers)
            self.seen.unprinted[dataset.id] = (value_of(run, list[float]) or [])[:MOST_NUMBERS]
            if run.stopped:
                return

    def _by_set(self, classifier: Classifier, datasets: list[LabelledSet]) -> dict[str, str]:
        size = len(self.task.labels)
        return {
            dataset.id: "".join(classifier.by_folder[size * at :][:size])
            for at, dataset in enumerate(datasets)
        }

    def _is_whole(self, labels: str, dataset: LabelledSet) -> bool:
        has_only_letters = not labels.strip(self.task.letters + NO_LABEL)
        return len(labels) == len(dataset.examples) and has_only_letters
