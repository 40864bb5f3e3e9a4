"""Runs the two parts: on the real reviews once, and only after a good run on the practice set."""

from dataclasses import replace
from functools import cached_property, partial

from stand_in import layouts, words_in, write_with_texts
from tables import find_table
from ten_numbers import TRIVIAL, cause_of, predicts_rightly, read_numbers
from watcher import watch


def ended_well(run):
    return run.ended_well and not run.exit_code


def got_going(run):
    """If not, watching it would show nothing."""
    at_the_start = ("SyntaxError", "IndentationError", "ModuleNotFoundError", "FileNotFoundError")
    return not run.stopped and not (run.crash and run.crash.kind in at_the_start)


class PartOne:
    def __init__(self, assignment, submission):
        self.program = submission.other("table")
        # No public run may follow an unseen one, and the quick one comes first.
        self.sets = sorted(assignment.datasets.values(), key=lambda d: (d.unseen, d.is_real))
        self.practice = self.sets[0]
        self.tables = {}

    def run(self, dataset):
        def rate(run):  # used on the first run only
            table = self.table_in(run, dataset)
            return 0 if table is None else 0.5 if table.row_faults else 1

        return self.program.run(*dataset.folders, check=False, keep_files=True, rate=rate)

    def start_real(self):
        """On a spare core, that run goes on while Part 2 is tried on the practice set."""
        for dataset in self.sets:
            if dataset.is_real and not dataset.unseen and self.table(self.practice):
                self.program.start(*dataset.folders, keep_files=True)

    def table_in(self, run, dataset):
        key = dataset.id, *(file.digest for file in run.files)
        if key not in self.tables:
            self.tables[key] = find_table(run.files, dataset)
        return self.tables[key]

    def table(self, dataset):
        """What it wrote for this set, or None."""
        if dataset is not self.practice and not self.table(self.practice):
            return None
        return self.table_in(self.run(dataset), dataset)


class PartTwo:
    def __init__(self, assignment, submission, part_one):
        self.assignment = assignment
        self.program = submission
        self.part_one = part_one
        self.practice = part_one.practice
        self.made_up = [dataset for dataset in part_one.sets if not dataset.is_real]
        self.tolerance = assignment.rubric.defaults.tolerance
        self.files = {}
        self.layouts = layouts(self.own_table, self.practice, words_in(submission))
        part_one.start_real()

    @property
    def own_table(self):
        return self.part_one.table(self.practice)

    @cached_property
    def layout(self):
        """That of the stand-in on which it does best, or None for the student's own table."""
        own, merits = self.own_table, []
        choices = [*self.layouts, None] if own else self.layouts
        if own and own.is_right:
            choices = [None, *self.layouts]
        for layout in choices if self.program.file_name else ():
            run = self.program.run(self.table(self.practice, layout), check=False)
            cause = self.cause_on([(self.practice, read_numbers(run.stdout))])
            merits.append((cause.is_whole, cause.knows_model, len(cause.sound), ended_well(run)))
            if (cause.is_whole and not cause.arithmetic) or run.stopped:
                break
            if layout is None and (cause.is_whole or (run.crash and not own.is_mixed)):
                break
        return choices[merits.index(max(merits)) if merits else 0]

    def table(self, dataset, layout):
        """The file to give it for this set."""
        if layout is None and dataset.unseen and self.own_table.is_right:
            if file := self.with_texts_of(dataset):
                return file
            # It is made like the practice set, so reading this table would show nothing new.
            run = self.part_one.run(dataset)
            named = [file for file in run.files if file.name == self.own_table.file.name]
            if named and ended_well(run):
                return named[0]
        if layout is None:
            own = self.part_one.table(dataset)
            if own and (own.is_right or not self.own_table.is_right):
                return own.file
            # Part 1 went wrong on this set alone, and is charged for that.
            layout = replace(self.layouts[0], name=self.own_table.file.name)
        key = dataset.id, repr(layout)
        if key not in self.files:
            write = partial(layout.write, dataset)
            self.files[key] = self.program.make_file(layout.name, dataset, write)
        return self.files[key]

    def with_texts_of(self, dataset):
        """Its practice table with this set's texts, which spares a run of Part 1.

        None unless Part 2 does there just what it does on the practice set, so it can cost nothing.
        """
        own = self.own_table
        before = (self.practice, read_numbers(self.program.run(own.file, check=False).stdout))
        if dataset.is_real or not (cause := self.cause_on([before])).is_whole:
            return None
        if dataset.id not in self.files:
            write = partial(write_with_texts, own, dataset)
            self.files[dataset.id] = self.program.make_file(own.file.name, dataset, write)
        run = self.program.run(self.files[dataset.id], check=False)
        is_same = self.cause_on([before, (dataset, read_numbers(run.stdout))]) == cause
        return self.files[dataset.id] if is_same and ended_well(run) else None

    def run(self, dataset, driver=None):
        """As it was handed in, unless there is a driver."""
        if dataset.unseen:
            self.start_public_runs()
        return self.program.run(self.table(dataset, self.layout), check=False, driver=driver)

    def start_public_runs(self):
        """They come before any unseen one. The slowest goes on beside those, on a spare core."""
        for public in self.part_one.sets:
            if not public.unseen:
                self.part_one.table(public)
                if ended_well(self.run(self.practice)):
                    self.program.start(self.table(public, self.layout))

    @cached_property
    def watched(self):
        """The places of the mistakes that the watcher met, by id."""
        run = self.run(self.practice)
        numbers = read_numbers(run.stdout).numbers.values()
        is_suspect = run.crash or not numbers or any(number in TRIVIAL for number in numbers)
        if not (is_suspect and got_going(run)):
            return {}
        return report(self.run(self.practice, watch), "mistakes", dict)

    @cached_property
    def driver(self):
        """The watcher, if the program gets to its end only with that."""
        is_needed = self.watched and not ended_well(self.run(self.practice))
        return watch if is_needed and ended_well(self.run(self.practice, watch)) else None

    @cached_property
    def runs(self):
        """Each made-up set with its run, up to the first that goes wrong."""
        runs = []
        for dataset in self.made_up:
            runs.append((dataset, self.run(dataset, self.driver)))
            if not ended_well(runs[-1][1]) and not read_numbers(runs[-1][1].stdout).numbers:
                break
        return runs

    @cached_property
    def readings(self):
        return [(dataset, read_numbers(run.stdout)) for dataset, run in self.runs]

    def cause_on(self, readings):
        return cause_of(self.assignment, readings, self.tolerance)

    @cached_property
    def cause(self):
        cause = self.cause_on(self.readings)
        if self.layout is not None:
            own = self.own_table
            if not own or len(own.splits) != 2:  # the order of these rows is ours
                cause.model = [name for name in cause.model if name != "splits-swapped"]
            if own and own.is_right and own.is_mixed and cause.is_whole:
                # With a second column of text, the order is not all that the stand-in changed.
                if sum(column.is_text for column in own.columns) > 1:
                    cause.is_whole = False
                else:
                    cause.model.append("splits-by-position")
        return cause

    @property
    def finds_no_class(self):
        """Whether all that is wrong is zeros, from a relevant class that is none of its labels."""
        wrong = {
            number
            for _, printed in self.readings
            for name, number in printed.numbers.items()
            if name not in self.cause.sound
        }
        return self.cause.knows_model and wrong == {0} and "label-type" in self.watched

    def predicts_rightly(self):
        """Whether the model is right, as far as the watcher can see without any numbers."""
        counts = []
        for dataset in self.made_up if got_going(self.run(self.practice)) else ():
            counts.append((dataset, report(self.run(dataset, watch), "smaller_class", list)))
            if not predicts_rightly(self.assignment, counts):
                return False
        return bool(counts)


def report(run, key, kind):
    """A part of what the watcher returned. The student's code could have changed that."""
    value = run.value.get(key) if isinstance(run.value, dict) else None
    return value if isinstance(value, kind) else kind()
