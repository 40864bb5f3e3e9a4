"""Asks for the runs that naming a mistake needs: the program on every set, and its functions."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

from autograder.grading.submission import Submission
from autograder.records import converter
from autograder.reviews.assignment import ReviewAssignment
from autograder.reviews.child.recorder import run_and_record
from autograder.reviews.child.redirect import run_redirected
from autograder.reviews.child.survey import survey
from autograder.reviews.child.unprinted import MAX_NUMBERS, run_and_keep_numbers
from autograder.reviews.dataset import Reviews
from autograder.reviews.diagnose.printed import count_among
from autograder.reviews.lecture import EXAMPLES
from autograder.reviews.metrics import Numbers, agreeing
from autograder.reviews.task import DEFAULT, Task
from autograder.runner.records import Run

CLASS_FOLDER = re.compile(r"(?<![A-Za-z])[Pp]os(itive)?(?![A-Za-z])")

T = TypeVar("T")


@dataclass
class Classifier:
    """One way of calling the student's functions that gives a label."""

    name: str
    # Whether this is surely how the program itself labels a review.
    sure: bool
    by_folder: list[str]
    # Where to record its labels while the program runs.
    target: dict[str, Any] | None = None


@dataclass
class MetricTrial:
    """One function, with one spelling of the labels, on each of `lecture.EXAMPLES`."""

    metric: str
    function: str
    sure: bool
    # A number, or the name of the exception.
    results: list[float | str]


@dataclass
class Survey:
    classifiers: list[Classifier] = field(default_factory=list)
    metrics: list[MetricTrial] = field(default_factory=list)


@dataclass
class Observations:
    """All by set."""

    # From the command line. After a stop, the rest are missing.
    runs: dict[str, Run] = field(default_factory=dict)
    # Whether those runs work only with the program's own folders led to ours.
    redirected: bool = False
    classifier: Classifier | None = None
    labels: dict[str, str] = field(default_factory=dict)
    metrics: list[MetricTrial] = field(default_factory=list)
    # For a program that prints nothing: the numbers that it worked out.
    unprinted: dict[str, list[float]] = field(default_factory=dict)
    # On the two sets that no item is about. Whatever goes wrong there costs nothing.
    rare: Run | None = None
    default: Run | None = None


class Observer:
    def __init__(self, assignment: ReviewAssignment, submission: Submission) -> None:
        self.assignment = assignment
        self.submission = submission
        self.seen = Observations()
        self.public = [d for d in assignment.public_sets if not d.large]
        self.large = [d for d in assignment.datasets.values() if d.large]

    def start_large(self) -> dict[str, Callable[[], Run]]:
        """Starts the longest runs, once the small public sets have shown how to record them."""
        self.run_first(self.public[0])
        self.run_on(self.public[1:])
        self.find_functions(self.public)
        return {} if self.stopped else {d.id: self.start(d) for d in self.large}

    def observe(self) -> Observations:
        """Makes each run once. The rest go on beside the slow ones, which can use a spare core."""
        seen, datasets, public = self.seen, self.assignment.datasets.values(), self.public
        unseen = [d for d in datasets if d.unseen and not d.large]
        waits = self.start_large()
        seen.rare = self.run_beside(self.assignment.rare_set)
        self.run_on(unseen)
        seen.default = self.run_beside(self.assignment.default_set)
        # Unseen sets get a process of their own, so they cannot leak into public feedback.
        self.classify(unseen)
        if not self.stopped and not any(seen.runs[d.id].stdout.strip() for d in public):
            self.collect_unprinted([*public, *unseen])
        for dataset in datasets if waits else ():  # rather than only wait
            dataset.get_ready()
        seen.runs |= {name: wait() for name, wait in waits.items()}
        # Recording serves the large sets if it gave the same labels as importing elsewhere.
        faithful = all(self.recorded(d) == seen.labels.get(d.id) for d in unseen)
        for dataset in self.large:
            if faithful and is_whole(self.recorded(dataset), dataset):
                seen.labels[dataset.id] = self.recorded(dataset)
            self.classify([dataset])
        seen.runs = {d.id: seen.runs[d.id] for d in datasets if d.id in seen.runs}
        return seen

    @property
    def stopped(self) -> bool:
        """After a stop, the next run would only pay the limit again."""
        return any(run.stopped for run in self.seen.runs.values())

    def count_printed(self, run: Run, numbers: Numbers) -> int:
        return count_among(run.stdout, numbers, self.assignment.rubric.task)

    def run_beside(self, dataset: Reviews | None) -> Run | None:
        """Only a program that reads reviews has anything to show there."""
        works = any(run.opened for run in self.seen.runs.values()) and not self.stopped
        return self.start(dataset)() if dataset and works else None

    def run_first(self, dataset: Reviews) -> None:
        def share_right(run: Run) -> float:
            return self.count_printed(run, dataset.expected) / len(dataset.expected)

        ask = partial(self.submission.run, *dataset.folders, check=False)
        run = ask(rate=share_right)
        strings = self.submission.source.strings()
        if not (run.opened or run.stopped) and any(map(CLASS_FOLDER.search, strings)):
            again = ask(driver=run_redirected)
            if again.opened >= len(dataset.reviews):
                run, self.seen.redirected = again, True
        self.seen.runs[dataset.id] = run

    def run_on(self, datasets: list[Reviews]) -> None:
        for dataset in datasets:
            if not self.stopped:
                self.seen.runs[dataset.id] = self.start(dataset)()

    def start(self, dataset: Reviews) -> Callable[[], Run]:
        start, source = partial(self.submission.start, *dataset.folders), self.submission.source
        target = self.seen.classifier and self.seen.classifier.target
        if self.seen.redirected:
            return start(driver=run_redirected)
        # Workers could not be sent a recording function, and threads would mix up its labels.
        if target and not (source.has_workers or "Thread" in source.text):
            return start(driver=run_and_record, target=target)
        return start()

    def recorded(self, dataset: Reviews) -> str:
        return str(self.seen.runs.get(dataset.id, Run()).value)

    def survey(self, datasets: list[Reviews], **options: Any) -> Survey:
        """Only the classifiers that labelled every review."""
        folders = [folder for dataset in datasets for folder in dataset.folders]
        words = sample_words(self.assignment.rubric.task)
        run = self.submission.run(*folders, check=False, driver=survey, words=words, **options)
        found = shaped(run.value, Survey) or Survey()
        found.classifiers = [
            classifier
            for classifier in found.classifiers
            if all(is_whole(labels_of(classifier, at), d) for at, d in enumerate(datasets))
        ]
        return found

    def find_functions(self, datasets: list[Reviews]) -> None:
        examples = [(e.predicted, e.gold, e.relevant) for e in EXAMPLES]
        found = self.survey(datasets, examples=examples, may_hang=self.stopped)
        self.seen.metrics = [t for t in found.metrics if len(t.results) == len(EXAMPLES)]

        def merit(classifier: Classifier) -> tuple[int, int]:
            """Like what the program printed; failing that, best for the student."""
            printed = right = 0
            for at, dataset in enumerate(datasets):
                numbers = dataset.numbers_of(labels_of(classifier, at))
                printed += self.count_printed(self.seen.runs.get(dataset.id, Run()), numbers)
                right += len(agreeing(numbers, dataset.numbers()))
            return printed, right

        if best := max(found.classifiers, key=merit, default=None):
            self.seen.classifier = best
            self.seen.labels = {d.id: labels_of(best, at) for at, d in enumerate(datasets)}

    def classify(self, datasets: list[Reviews]) -> None:
        chosen = self.seen.classifier
        if chosen and any(dataset.id not in self.seen.labels for dataset in datasets):
            for again in self.survey(datasets, way=chosen.name).classifiers:
                self.seen.labels |= {d.id: labels_of(again, at) for at, d in enumerate(datasets)}

    def collect_unprinted(self, datasets: list[Reviews]) -> None:
        for dataset in datasets:
            if self.seen.runs[dataset.id].crash:
                return
            run = self.submission.run(*dataset.folders, check=False, driver=run_and_keep_numbers)
            self.seen.unprinted[dataset.id] = (shaped(run.value, list[float]) or [])[:MAX_NUMBERS]
            if run.stopped:
                return


def sample_words(task: Task) -> list[str]:
    """For each class, words enough for a classifier that knows only some, or the default ones."""
    return [
        " ".join(words + [word for word in default if word not in task.words.all])
        for words, default in (
            (task.words.good, DEFAULT.words.good),
            (task.words.bad, DEFAULT.words.bad),
        )
    ]


def labels_of(classifier: Classifier, place: int) -> str:
    return "".join(classifier.by_folder[2 * place : 2 * place + 2])


def is_whole(labels: str, dataset: Reviews) -> bool:
    return len(labels) == len(dataset.reviews) and not labels.strip("gbn")


def shaped(value: object, shape: type[T]) -> T | None:
    """What a driver returned is untrusted until it fits."""
    with suppress(Exception):
        return converter().structure(value, shape)
    return None
