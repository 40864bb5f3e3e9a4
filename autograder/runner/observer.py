"""Decides which runs one submission needs, and makes each of them once."""

import re
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from autograder.assignment import Assignment
from autograder.reviews.dataset import Dataset
from autograder.reviews.lecture import EXAMPLES
from autograder.reviews.metrics import Numbers, agreeing, close
from autograder.runner.records import Classifier, Observations, Run
from autograder.runner.stage import Stage, Task
from autograder.source import Source
from autograder.submissions.work import Work

# After a stop, importing gets this share of the limit, so an endless loop is paid for once.
SECOND_CHANCE = 0.2


class Observer:
    def __init__(self, assignment: Assignment, stage: Stage, work: Work, source: Source) -> None:
        self.assignment = assignment
        self.stage = stage
        self.work = work
        self.source = source
        self.needless_imports = source.needless_imports()
        self.has_workers = bool(re.search("multiprocessing|ProcessPool", source.text))
        self.seen = Observations()
        self.spent: list[float] = []

    def observe(self) -> Observations:
        datasets = self.assignment.datasets.values()
        first, *public = [d for d in self.assignment.public_sets if not d.large]
        unseen = [d for d in datasets if d.spec.unseen and not d.large]
        large = [d for d in datasets if d.large]
        self.find_how_to_pass_folders(first)
        go_on = self.run_program_on(public, not self.seen.runs[first.id].stopped)
        self.survey([first, *public], 1 if go_on else SECOND_CHANCE)
        with ThreadPoolExecutor(1) as beside:
            # The longest runs start now, so that they can use a spare core.
            long_runs = beside.submit(self.run_program_on, large, go_on)
            if self.has_workers or not self.stage.sandbox.layers.landlock:
                # Runs can then pass files to each other, so no public one may follow an unseen one.
                long_runs.result()
            go_on = self.run_program_on(unseen, go_on)
            # Unseen sets get a process of their own, so they cannot leak into public feedback.
            self.classify(unseen)
            if go_on and not any(self.seen.runs[d.id].stdout.strip() for d in (first, *public)):
                self.collect_leftovers([first, *public, *unseen])
            if self.tap_is_faithful(unseen):
                long_runs.result()
                self.take_tapped_labels(large)
            for dataset in large:
                self.classify([dataset])
            long_runs.result()
        self.seen.runs = {d.id: self.seen.runs[d.id] for d in datasets if d.id in self.seen.runs}
        return self.seen

    def perform(self, datasets: Sequence[Dataset], share: float = 1, **request: Any) -> Run:
        limits = self.assignment.rubric.limits
        seconds = share * max(dataset.spec.seconds or limits.seconds for dataset in datasets)
        seconds = min(seconds, limits.total_seconds - sum(self.spent))
        if seconds <= 0:
            return Run(stopped="timeout")
        request["needless_imports"] = self.needless_imports
        request.setdefault("paths", self.seen.paths)
        task = Task(self.work.files, self.work.program, request, datasets, self.has_workers)
        output_mb = max(dataset.spec.output_mb or limits.output_mb for dataset in datasets)
        run = self.stage.run(task, seconds, output_mb)
        self.spent.append(run.seconds)
        return run

    def run_program_on(self, datasets: list[Dataset], go_on: bool = True) -> bool:
        """False once a run had to be stopped, since the next would only pay the limit again."""
        tap = self.seen.classifier.tap if self.seen.classifier else None
        for dataset in datasets:
            if go_on:
                self.seen.runs[dataset.id] = run = self.perform([dataset], task="run", tap=tap)
                go_on = not run.stopped
        return go_on

    def tap_is_faithful(self, datasets: list[Dataset]) -> bool:
        """Whether listening to the program gave the same labels as importing the classifier."""
        chosen = self.seen.classifier
        return bool(chosen and chosen.tap) and all(
            chosen and self.seen.runs.get(d.id, Run()).report.tapped == chosen.labels.get(d.id)
            for d in datasets
        )

    def take_tapped_labels(self, datasets: list[Dataset]) -> None:
        assert self.seen.classifier
        for dataset in datasets:
            labels = self.seen.runs.get(dataset.id, Run()).report.tapped
            if len(labels) == len(dataset.reviews):
                self.seen.classifier.labels[dataset.id] = labels

    def find_how_to_pass_folders(self, dataset: Dataset) -> None:
        """Some programs need a slash after each folder, and others break on one."""
        expected = self.assignment.expected(dataset.id)
        everything = len(dataset.reviews)
        best = (-1, 0, False)
        for paths in ("plain", "slash", "backslash"):
            if paths == "backslash" and (best[0] == everything or "\\" not in self.source.text):
                break
            run = self.perform([dataset], task="run", paths=paths)
            opened = min(run.report.opened, everything)
            merit = opened, found_in(run.stdout, expected), not run.report.crash
            if merit > best:
                best, self.seen.paths, self.seen.runs[dataset.id] = merit, paths, run
            if run.stopped or merit[1] == len(expected):
                break
        if best[0] == 0 and not run.stopped and self.source.names_a_class_folder():
            run = self.perform([dataset], task="run", paths="redirected")
            if run.report.opened >= everything:
                self.seen.paths, self.seen.runs[dataset.id] = "redirected", run

    def survey(self, datasets: list[Dataset], share: float) -> None:
        examples = [(e.predicted, e.gold, e.relevant) for e in EXAMPLES]
        report = self.perform(datasets, share, task="survey", examples=examples).report
        self.seen.metrics = [t for t in report.metrics if len(t.results) == len(EXAMPLES)]

        def merit(classifier: Classifier) -> tuple[int, int]:
            """Like what the program printed; failing that, best for the student."""
            printed = right = 0
            for dataset in datasets:
                numbers = dataset.matrix(classifier.labels[dataset.id]).numbers()
                printed += found_in(self.seen.runs.get(dataset.id, Run()).stdout, numbers)
                right += sum(agreeing(numbers, self.assignment.expected(dataset.id)))
            return printed, right

        whole = [c for c in report.classifiers if covers(c, datasets)]
        if best := max(whole, key=merit, default=None):
            labels = {dataset.id: best.labels[dataset.id] for dataset in datasets}
            # Workers could not be sent a tapped function, and threads would mix up its labels.
            in_parallel = self.has_workers or "Thread" in self.source.text
            tap = None if in_parallel else best.tap
            self.seen.classifier = Classifier(best.name, best.sure, labels, tap)

    def classify(self, datasets: list[Dataset]) -> None:
        chosen = self.seen.classifier
        if chosen and not covers(chosen, datasets):
            for again in self.perform(
                datasets, task="classify", way=chosen.name
            ).report.classifiers:
                if covers(again, datasets):
                    chosen.labels.update({d.id: again.labels[d.id] for d in datasets})

    def collect_leftovers(self, datasets: list[Dataset]) -> None:
        for dataset in datasets:
            if self.seen.runs[dataset.id].report.crash:
                return
            run = self.perform([dataset], task="run", leftovers=True)
            self.seen.leftovers[dataset.id] = run.report.leftovers
            if run.stopped:
                return


def covers(classifier: Classifier, datasets: list[Dataset]) -> bool:
    return all(len(classifier.labels.get(d.id, "")) == len(d.reviews) for d in datasets)


def found_in(output: str, numbers: Numbers) -> int:
    printed = [float(text) for text in re.findall(r"\d*\.?\d+", output[-1000:])]
    return sum(
        any(close(got, wanted) for got in printed) for wanted in numbers if wanted is not None
    )
