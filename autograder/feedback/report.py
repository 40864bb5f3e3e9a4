"""The class report. The write-ups wait on disk, so memory does not grow with them."""

import statistics
from collections import Counter
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from markupsafe import Markup

from autograder.assignment import Assignment
from autograder.feedback.render import Renderer
from autograder.feedback.result import Result
from autograder.gradebook.grades import Grade
from autograder.rubric.schema import total
from autograder.storage import replacing, write_atomically


class Report:
    def __init__(self, assignment: Assignment, renderer: Renderer, out: Path, spool: Path) -> None:
        self.assignment = assignment
        self.renderer = renderer
        self.out = out
        self.spool = spool

    def add_analysis(self, grade: Grade, result: Result, original: bytes) -> None:
        copy = "error-analysis" + PurePosixPath(result.write_up).suffix.lower()
        write_atomically(self.out / "students" / result.student / copy, original)
        page = self.renderer.render(
            "analysis.html", number=grade.analysis, result=result, folder=grade.folder, copy=copy
        )
        write_atomically(self.spool / str(grade.analysis), page)

    def analyses(self, rows: list[Grade]) -> Iterator[Markup]:
        for row in rows:
            if row.analysis:
                yield Markup((self.spool / str(row.analysis)).read_text(encoding="utf-8"))

    def write(self, rows: list[Grade], notices: list[str], containment: str) -> None:
        rubric = self.assignment.rubric
        auto_max = total(rubric.automatic_items)
        scores = [row.auto_score for row in rows if row.auto_score is not None]
        tenths = Counter(int(10 * score / auto_max + 1e-9) for score in scores if auto_max)
        counts = Counter(mistake for row in rows for mistake in row.diagnoses)
        values = {
            "title": rubric.title,
            "rows": rows,
            "notices": notices,
            "flagged": sorted((r for r in rows if r.flags), key=lambda r: r.status != "error"),
            "scores": scores,
            "auto_max": auto_max,
            "median": statistics.median(scores or [0]),
            "distribution": [
                ("100%" if tenth == 10 else f"{10 * tenth} to {10 * tenth + 9}%", tenths[tenth])
                for tenth in range(10, -1, -1)
            ],
            "pass_rates": [
                (item, sum(item.id in row.passed for row in rows))
                for item in rubric.automatic_items
            ],
            "mistakes": [
                (mistake, [row for row in rows if mistake in row.diagnoses])
                for mistake, _ in counts.most_common()
            ],
            "titles": {name: title for row in rows for name, title in row.titles.items()},
            "accepted": rubric.accept,
            "analyses": self.analyses(rows),
            "containment": containment,
            "credit": self.assignment.credit,
        }
        with replacing(self.out / "report.html") as file:
            file.writelines(part.encode() for part in self.renderer.stream("report.html", **values))
