"""Runs Part 2 on the student's own table or, if that is wrong, on a right one that is like it."""

import re
from dataclasses import replace
from functools import cached_property, partial

from compressed import compression_of
from part_one import require
from sets import LINE_LABELS
from stand_in import layouts, words_in, write_with_texts

from autograder.checks import Evidence

# What a relevant class may look like, in lower case.
LABELS = re.compile(r"-?[01]|true|false|(pos|neg)\w*|good|bad")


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
            runs[dataset.id] = run = self.run(dataset)
            if not self.has_all_numbers(run) and run.went_wrong():
                return runs
        real = [dataset for dataset in self.part_one.sets if dataset.is_real]
        if self.gets_through(self.practice):
            runs |= {dataset.id: self.run(dataset) for dataset in real}
        return runs

    def run_on(self, program, dataset):
        if dataset.unseen:
            self._start_public_runs()
        return program.run(self._table(dataset, self.layout), check=False)

    def own_findings(self, part):
        """A relevant class that is none of the labels gives zeros, which no key reproduces."""
        calls = self.record(self.practice).calls if part != "format" else []
        call = next(filter(_asks_for_no_label, calls), None)
        if not call or call.file not in self.submission.files:
            return []
        sound, printed = self.diagnosis.sound_outputs(), self.diagnosis.printed(self.practice.id)
        if {number for name, number in (printed or {}).items() if name not in sound} != {0}:
            self.submission.feedback.flag("More is wrong than label-type. Check the score.")
        return [self.submission.assignment.finding("label-type", location=self.place_of(call))]

    def run(self, dataset):
        """Its run on one set."""
        return self.run_on(self.submission, dataset)

    def has_all_numbers(self, run):
        """Whether a run printed all ten, however it then ended."""
        return not run.stopped and len(self.numbers_in(run)) == len(LINE_LABELS)

    def gets_through(self, dataset):
        """Whether it ends well on this set, or at least prints its numbers first."""
        return not self.run(dataset).went_wrong() or self.has_all_numbers(self.run(dataset))

    def require_work(self):
        """Fails the check if there is no Part 2 of the student's own to judge."""
        if self.submission.is_starter or not self.submission.file_name:
            require(self.submission, self.run(self.practice))
        if self.layout is not None and not (self.own_table and self.own_table.is_right):
            self.submission.feedback.advice(
                "Part 2 was graded on a right table, laid out like yours where we could."
            )

    def require_end(self):
        """Fails the check unless it runs to the end on the practice set."""
        self.require_work()
        run = self.run(self.practice)
        if run.went_wrong(self.has_all_numbers(run)):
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
            if before.is_reproduced and not (dataset.is_real or compression_of(own.file.path)):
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


def _asks_for_no_label(call):
    """Whether a function was given two lists of labels, and a class that is in neither."""
    lists = [argument.kinds for argument in call.took if argument.kinds]
    classes = [each.value for each in call.took if LABELS.fullmatch(str(each.value).lower())]
    return len(lists) == 2 and len(classes) == 1 and classes[0] not in lists[0] + lists[1]
