"""Puts what the search for mends found in terms of the files as they were handed in."""

import unicodedata
from dataclasses import replace

from autograder.feedback.result import Finding, Location, Slip
from autograder.grading.checked import Checked
from autograder.grading.submission import Submission
from autograder.mends.edits import Draft
from autograder.mends.fault import NOTHING, STOPPED
from autograder.mends.search import Copy, Mend
from autograder.source import decode_source, excerpt
from autograder.submissions.work import Work
from autograder.text import one_line, printable, shorten

MAX_PLACES, MAX_LINES, MAX_WIDTH = 40, 30, 200


def slips_in(copy: Copy, work: Work) -> list[Slip]:
    """One slip for each mend or habit, in the order of the files."""
    mends: dict[object, Mend] = {}
    for at, mend in enumerate(copy.mends):
        name = mend.words if mend.is_habit else at
        earlier = mends[name].changes if name in mends else ()
        mends[name] = replace(mend, changes=earlier + mend.changes)
    slips = []
    for mend in mends.values():
        first, *rest = (
            Slip(
                work.origins.get(change.file, change.file),
                change.line,
                _visible(change.before),
                _visible(change.after),
            )
            for change in mend.changes[:MAX_PLACES]
        )
        slips.append(replace(first, kind=mend.id, message=one_line(mend.words, 400), also=rest))
    return sorted(slips, key=lambda slip: (slip.file, slip.line))


def _visible(code: str) -> str:
    """The lines as they are shown, with a code for any character that cannot be seen."""

    def shown(character: str) -> str:
        unseen = character != " " and unicodedata.category(character) in ("Zs", "Cf")
        return f"<U+{ord(character):04X}>" if unseen else character

    lines = code.split("\n")[:MAX_LINES]
    return printable("\n".join(shorten("".join(map(shown, line)), MAX_WIDTH) for line in lines))


def stop_of(copy: Copy, work: Work) -> str:
    """Where a copy that does not run stops."""
    trial = copy.trial
    if not trial.frames or trial.fault in (NOTHING, STOPPED):
        return "it does not finish" if trial.fault == STOPPED else "it gives no answer"
    file, line = trial.frames[-1]
    place = f"{work.origins.get(file, file)}, line {copy.draft.original_line(file, line)}"
    return one_line(f"it stops in {place}, with {trial.fault}: {trial.message}", 300)


def leaves_the_starter(copy: Copy, submission: Submission) -> bool:
    """Whether the mends wrote all the code that is not the starter's."""
    written = "\n".join(change.after for mend in copy.mends for change in mend.changes)
    own = submission.source.lines_not_in(submission.assignment.given)
    return all(line.strip() in written for line in own)


def as_handed_in(checked: Checked, draft: Draft, work: Work) -> Checked:
    """The findings with the student's own line numbers, since a mend may add or remove lines."""
    keys = {work.origins.get(file, file): file for file in draft.origins}

    def moved(finding: Finding) -> Finding:
        place = finding.location
        if not (place and place.line and place.file in keys):
            return finding
        file = keys[place.file]
        line = draft.original_line(file, place.line)
        lines = decode_source(work.files[file]).text.split("\n")[:-1]
        return replace(
            finding,
            quote=finding.quote.replace(f"{file}, line {place.line}\n", f"{file}, line {line}\n"),
            location=replace(place, line=line, excerpt=place.excerpt and excerpt(lines, line)),
        )

    return replace(checked, findings=list(map(moved, checked.findings)))


def under_own_name(place: Location | None, work: Work) -> Location | None:
    """The place with its file's own name, which may not be the one that it ran under."""
    return place and replace(place, file=work.origins.get(place.file, place.file))
