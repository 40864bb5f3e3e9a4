"""Runs Part 1, and reads the table that it writes."""

from tables import find_table

from autograder.checks import locate, recording


def require(program, run, answered=False):
    """Fails the check if this program is the starter, or this run of it went wrong."""
    if program.is_starter:
        program.feedback.flag(f"{program.file_name} is the untouched starter.")
        finding = program.assignment.finding("unfilled-starter", quote=program.file_name)
        program.feedback.stop(finding)
    program.require(run, answered)


class PartOne:
    """It is run on the real reviews once, and only after a good run on the practice set."""

    def __init__(self, submission):
        self.program = submission.other("table")
        # No public run may follow an unseen one, and the quick one comes first.
        sets = submission.assignment.datasets.values()
        self.sets = sorted(sets, key=lambda dataset: (dataset.unseen, dataset.is_real))
        self.practice = self.sets[0]
        self._tables, self._places = {}, {}

    def run(self, dataset):
        """Its run on one set."""

        def rate(run):  # used on the first run only
            table = self._table_in(run, dataset)
            return 0 if table is None else 0.5 if table.row_faults else 1

        return self.program.run(*dataset.folders, check=False, keep_files=True, rate=rate)

    def start_real(self):
        """Starts the slow run, which takes a spare core while Part 2 is first tried."""
        for dataset in self.sets:
            if dataset.is_real and not dataset.unseen and self.table(self.practice):
                self.program.start(*dataset.folders, keep_files=True)

    def table(self, dataset):
        """The table that it wrote for this set, or None."""
        if self.program.is_starter or (
            dataset is not self.practice and not self.table(self.practice)
        ):
            return None
        return self._table_in(self.run(dataset), dataset)

    def runs_to_the_end(self, dataset):
        """Whether it is there, and nothing goes wrong on this set."""
        went_wrong = self.run(dataset).went_wrong(answered=bool(self.table(dataset)))
        return bool(self.program.file_name) and not (went_wrong or self.program.is_starter)

    def require_end(self, dataset):
        """Fails the check unless it runs to the end on this set."""
        require(self.program, self.run(dataset), answered=bool(self.table(dataset)))

    def held_table(self, dataset):
        """The table that it had made, but not saved, when it ended or was stopped. Or None."""
        if self.program.is_starter or not self.run(dataset).opened:
            return None
        recorded = recording(self.program, table="held.csv")
        table = self._table_in(
            recorded.run(*dataset.folders, check=False, keep_files=True), dataset
        )
        return table if table and table.has_reviews else None

    def require_table(self, dataset, or_held=False):
        """The table that it wrote for this set or, with `or_held`, made. Else the check fails."""
        table, feedback = self.table(dataset), self.program.feedback
        if table is None and or_held and (table := self.held_table(dataset)):
            feedback.note("Judged by the table that your program made. It does not save it.")
        if table is None:
            self.require_end(dataset if self.table(self.practice) else self.practice)
            feedback.flag("Part 1 wrote no table that we could read. Check that the score is fair.")
            feedback.stop(self.program.assignment.finding("no-table"))
        return table

    def place_of(self, mistake):
        """The line of a mistake of cleaning that the practice set shows, if it can be proved."""
        own = self.table(self.practice)

        def is_without(copy):
            run = copy.run(*self.practice.folders, check=False, keep_files=True)
            table = find_table(run.files, self.practice)
            if not table or table.row_faults.keys() != own.row_faults.keys():
                return False
            return table.text_faults.keys() <= own.text_faults.keys() - {mistake}

        if own and mistake in own.text_faults and mistake not in self._places:
            self._places[mistake] = locate(self.program, mistake, is_without)
        return self._places.get(mistake)

    def _table_in(self, run, dataset):
        key = dataset.id, *(file.digest for file in run.files)
        if key not in self._tables:
            self._tables[key] = find_table(run.files, dataset)
        return self._tables[key]
