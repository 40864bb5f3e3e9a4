"""Writes the class report. The write-ups wait on disk, so memory does not grow with them."""

import posixpath
import shlex
import statistics
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from markupsafe import Markup

from autograder.feedback.render import Renderer
from autograder.gradebook.grades import Grade
from autograder.gradebook.stored import Settings
from autograder.rubric.schema import Rubric, total
from autograder.storage import replacing


def write_report(
    out: Path,
    renderer: Renderer,
    rubric: Rubric,
    settings: Settings,
    rows: list[Grade],
    analyses: Sequence[Path],
    notices: list[str],
) -> None:
    """Writes report.html. `analyses` are the files that hold each student's part of it."""
    auto_max = total(rubric.automatic_items)
    scores = [row.auto_score for row in rows if row.auto_score is not None]
    tenths = Counter(int(10 * score / auto_max + 1e-9) for score in scores if auto_max)
    counts = Counter(mistake for row in rows for mistake in row.diagnoses)
    values = {
        "title": rubric.title,
        "rows": rows,
        "notices": notices,
        "flagged": sorted(
            (r for r in rows if r.needs_attention), key=lambda r: r.status != "error"
        ),
        "scores": scores,
        "auto_max": auto_max,
        "median": statistics.median(scores or [0]),
        "distribution": [
            ("100%" if tenth == 10 else f"{10 * tenth} to {10 * tenth + 9}%", tenths[tenth])
            for tenth in range(10, -1, -1)
        ],
        "pass_rates": [
            (item, sum(item.id in row.passed for row in rows)) for item in rubric.automatic_items
        ],
        "mistakes": [
            (mistake, [row for row in rows if mistake in row.diagnoses])
            for mistake, _ in counts.most_common()
        ],
        "titles": dict.fromkeys(counts, "") | {k: v for r in rows for k, v in r.titles.items()},
        "accepted": rubric.accept,
        "analyses": (Markup(path.read_text(encoding="utf-8")) for path in analyses),
        "commands": {r.key: run_command(out, settings, r) for r in rows if r.program},
        "containment": "; ".join(sorted({row.containment for row in rows} - {""})) or "nothing",
        "credit": settings.credit,
    }
    with replacing(out / "report.html") as file:
        file.writelines(part.encode() for part in renderer.stream("report.html", **values))


def run_command(out: Path, settings: Settings, grade: Grade) -> str:
    """Returns the shell command that runs a student's program, or "" without example arguments."""
    if not settings.example_arguments:
        return ""
    folder, program = posixpath.split(grade.program)
    place = out.resolve() / "students" / grade.student / "code" / folder
    paths = [out.resolve() / argument for argument in settings.example_arguments]
    arguments = [f"{path}/" if grade.needs_slash and path.is_dir() else str(path) for path in paths]
    return f"cd {shlex.quote(str(place))} && {shlex.join(['python3', f'./{program}', *arguments])}"
