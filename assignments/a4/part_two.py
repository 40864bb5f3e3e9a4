"""Runs Part 2 on the student's own table or, if that is wrong, on a right one that is like it."""

import re
from dataclasses import replace
from functools import cached_property, partial

from part_one import require
from sets import LINE_LABELS
from stand_in import layouts, words_in, write_with_texts
from watcher import watch

from autograder.checks import Evidence, Location

WATCHED = ("rounds-the-pair", "series-by-position", "array-not-list", "label-type")
# A program that has one of these errors never gets as far as anything that the watcher looks for.
AT_THE_START = ("SyntaxError", "IndentationError", "ModuleNotFoundError", "FileNotFoundError")
# The mixes of the key that the handout allows.
RIGHT_MODELS = ("", "splits-swapped/0")


class PartTwo(Evidence):
    """It is run on the real reviews once, and only after it got through the practice set."""

    def __init__(self, submission, part_one):
        super().__init__(submission)
        self.part_one = part_one
        self.practice = part_one.practice
        self.own_table = part_one.table(self.practice)
        self.made_up = [dataset for dataset in part_one.sets if not dataset.is_real]
        self.tolerance = submission.assignment.rubric.defaults.tolerance
        self._files = {}
        self._layouts = layouts(self.own_table, self.practice, words_in(submission))
        part_one.start_real()

    def runs(self):
        runs = {}
        for dataset in self.made_up:
            runs[dataset.id] = run = self.run(dataset, self._driver)
            if run.went_wrong() and not self.numbers_in(run):
                return runs
        real = [dataset for dataset in self.part_one.sets if dataset.is_real]
        if self.gets_through(self.practice):
            runs |= {dataset.id: self.run(dataset) for dataset in real}
        return runs

    def run_on(self, program, dataset):
        return program.run(self._table(dataset, self.layout), check=False, driver=self._driver)

    def own_findings(self, part):
        """A relevant class that is none of the labels gives zeros, which no key reproduces."""
        if part == "format" or "label-type" not in self._watched:
            return []
        sound, printed = self.diagnosis.sound_outputs(), self.diagnosis.printed(self.practice.id)
        if {number for name, number in (printed or {}).items() if name not in sound} != {0}:
            self.submission.feedback.flag("More is wrong than label-type. Check the score.")
        return [self._watchers_finding("label-type")]

    def run(self, dataset, driver=None):
        """Its run on one set, as it was handed in unless there is a driver."""
        if dataset.unseen:
            self._start_public_runs()
        return self.submission.run(self._table(dataset, self.layout), check=False, driver=driver)

    def has_all_numbers(self, run):
        """Whether a run printed all ten, however it then ended."""
        return not run.stopped and len(self.numbers_in(run)) == len(LINE_LABELS)

    def gets_through(self, dataset):
        """Whether it ends well on this set, or at least prints its numbers first."""
        return not self.run(dataset).went_wrong() or self.has_all_numbers(self.run(dataset))

    def require_end(self, run):
        """Fails the check if this run went wrong. A crash whose cause is known is named."""
        feedback = self.submission.feedback
        if run.crash and not run.unseen and not self.submission.is_starter:
            causes = [mistake for mistake in self._watched if mistake in WATCHED]
            # Rounding in a format string is the same mistake, but the watcher cannot get past it.
            if re.search(r"tuple\.__format__", run.crash.message):
                causes.append("rounds-the-pair")
            findings = list(map(self._watchers_finding, causes))
            for finding in findings[1:]:
                feedback.explain(finding)
            if findings:
                feedback.flag(f"Part 2 crashes: {findings[0].title}. Check that the score is fair.")
                feedback.stop(findings[0])
        require(self.submission, run, answered=self.has_all_numbers(run))

    def require_numbers(self):
        """Fails the check unless it prints numbers of its own for the made-up sets."""
        is_own = self.layout is None or (self.own_table and self.own_table.is_right)
        if self.submission.file_name and not is_own:
            self.submission.feedback.advice(
                "Part 2 was graded on a right table, laid out like yours where we could."
            )
        for dataset in self.made_up:
            if not self.has_all_numbers(run := self.run(dataset, self._driver)):
                self.require_end(run)
            if not self.diagnosis.printed(dataset.id):
                self.give_up()

    def model_mistakes(self):
        """The ids of the model's mistakes, given which table it was run on."""
        mistakes, own = self.diagnosis.mistakes("classifier"), self.own_table
        if self.layout is None:
            return mistakes
        if not own or len(own.splits) != 2:  # the order of these rows is ours
            mistakes = [name for name in mistakes if name != "splits-swapped"]
        if own and own.is_right and own.is_mixed and self._is_accounted_for(self.diagnosis):
            # With a second column of text, the order is not all that the stand-in changed.
            if sum(column.is_text for column in own.columns) > 1:
                self.submission.feedback.flag(
                    "Part 2 goes wrong on its own table, but not on ours. Check the score."
                )
            else:
                mistakes.append("splits-by-position")
        return mistakes

    def predicts_rightly(self):
        """Whether the model is right, as far as the watcher can see without any numbers."""
        right = list(RIGHT_MODELS) if _got_going(self.run(self.practice)) else []
        for dataset in self.made_up:
            counts = _reported(self.run(dataset, watch), "smaller_class", list) if right else []
            right = [
                mix
                for mix in right
                if counts and all(count in _smaller_classes(dataset, mix) for count in counts)
            ]
        return bool(right)

    @cached_property
    def layout(self):
        """The layout of the stand-in on which it does best, or None for the student's own table."""
        own, merits = self.own_table, []
        choices = [*self._layouts, None] if own else self._layouts
        if own and own.is_right:
            choices = [None, *self._layouts]
        for layout in choices if self.submission.file_name else ():
            run = self.submission.run(self._table(self.practice, layout), check=False)
            found = self.diagnose({self.practice.id: run})
            is_whole, sound = self._is_accounted_for(found), found.sound_outputs()
            knows_model = found.knows_classifier(self.tolerance)
            merits.append((is_whole, knows_model, len(sound), not run.went_wrong()))
            if (is_whole and not found.mistakes("metrics", "printing")) or run.stopped:
                break
            if layout is None and (is_whole or (run.crash and not own.is_mixed)):
                break
        return choices[merits.index(max(merits)) if merits else 0]

    def _is_accounted_for(self, found):
        """Whether known mistakes give every number, or all are near enough to the right ones."""
        is_near = len(found.sound_outputs(tolerance=self.tolerance)) == len(LINE_LABELS)
        return found.is_reproduced or (is_near and found.knows_classifier(self.tolerance))

    def _table(self, dataset, layout):
        """The file to give Part 2 for this set."""
        if layout is None and dataset.unseen and self.own_table.is_right:
            if file := self._own_table_with_texts_of(dataset):
                return file
            # It is made like the practice set, so reading this table would show nothing new.
            run = self.part_one.run(dataset)
            named = [file for file in run.files if file.name == self.own_table.file.name]
            if named and not run.went_wrong(answered=True):
                return named[0]
        if layout is None:
            own = self.part_one.table(dataset)
            if own and (own.is_right or not self.own_table.is_right):
                return own.file
            # Part 1 went wrong on this set alone, and is charged for that.
            layout = replace(self._layouts[0], name=self.own_table.file.name)
        key = dataset.id, repr(layout)
        if key not in self._files:
            write = partial(layout.write, dataset)
            self._files[key] = self.submission.make_file(layout.name, dataset, write)
        return self._files[key]

    def _own_table_with_texts_of(self, dataset):
        """The student's practice table with this set's texts, which spares a run of Part 1.

        None unless Part 2 does there just what it does on the practice set, so it can cost nothing.
        """
        if dataset.id not in self._files:
            self._files[dataset.id], own = None, self.own_table
            runs = {self.practice.id: self.submission.run(own.file, check=False)}
            before = self.diagnose(runs)
            if before.is_reproduced and not dataset.is_real:
                write = partial(write_with_texts, own, dataset)
                file = self.submission.make_file(own.file.name, dataset, write)
                run = self.submission.run(file, check=False)
                after = self.diagnose(runs | {dataset.id: run})
                is_same = after.is_reproduced and after.mistakes() == before.mistakes()
                if is_same and self.has_all_numbers(run):
                    self._files[dataset.id] = file
        return self._files[dataset.id]

    def _start_public_runs(self):
        """Public runs come before any unseen one. The slowest goes on beside those."""
        for public in self.part_one.sets:
            if not public.unseen:
                self.part_one.table(public)
                if self.gets_through(self.practice):
                    self.submission.start(self._table(public, self.layout))

    @cached_property
    def _watched(self):
        """The places of the mistakes that the watcher met, by id."""
        run = self.run(self.practice)
        numbers = self.numbers_in(run).values()
        # Predicting one class, or leaving a function unwritten, gives these on any set.
        has_odd_numbers = not numbers or any(number in (None, 0, 0.5, 1) for number in numbers)
        has_crashed = run.crash and not self.has_all_numbers(run)
        if not ((has_crashed or has_odd_numbers) and _got_going(run)):
            return {}
        return _reported(self.run(self.practice, watch), "mistakes", dict)

    @cached_property
    def _driver(self):
        """The watcher, if the program gets to its end only with that."""
        is_needed = self._watched and self.run(self.practice).went_wrong()
        return watch if is_needed and not self.run(self.practice, watch).went_wrong() else None

    def _watchers_finding(self, mistake):
        """It has a line only where getting past that let the program go on; else the function."""
        seen, place = self._watched.get(mistake), None
        if isinstance(seen, dict) and str(seen.get("file")) in self.submission.files:
            if mistake != "label-type" and isinstance(seen.get("line"), int):
                place = Location(seen["file"], seen["line"])
            else:
                place = Location(seen["file"], function=str(seen.get("function"))[:60])
        return self.submission.assignment.finding(mistake, location=place)


def _got_going(run):
    """Whether watching the program could show anything."""
    return not run.stopped and not (run.crash and run.crash.kind in AT_THE_START)


def _reported(run, key, kind):
    """A part of what the watcher returned. The student's code could have changed that."""
    value = run.value.get(key) if isinstance(run.value, dict) else None
    return value if isinstance(value, kind) else kind()


def _smaller_classes(dataset, mix):
    """How many reviews a model puts in the class that it says less often, for each split."""
    numbers, size = dataset.numbers(mix), len(dataset.paths) / len(dataset.folder_names)
    leans = [numbers[f"{s}_recall_good"] - numbers[f"{s}_recall_bad"] for s in ("train", "test")]
    return [round(size * (1 - abs(lean))) for lean in leans]
