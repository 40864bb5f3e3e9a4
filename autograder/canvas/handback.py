"""Makes the zip for Re-Upload Submissions, which turns each file into a student's comment.

Canvas shows the file under the name of one of the student's own uploads, so the feedback has to
take a form that opens under that name.
"""

import html
import io
import re
import zipfile
from collections import Counter
from collections.abc import Callable, Collection
from pathlib import PurePosixPath

from autograder.canvas.graded import FeedbackFiles, Graded

# Outside code blocks: an escaped character, or the marks of bold text and headings.
MARKUP = re.compile(r"\\([^\w\s]|_)|\*\*|^#+ ")
IN_A_GROUP = "Canvas would show their file to their whole group (`canvas push` does not)"
FENCE = re.compile(r"`{3,}")


def plain_text(feedback: FeedbackFiles) -> bytes:
    """Returns the Markdown feedback without its markup, and with code blocks indented."""
    lines, fence = [], ""
    for line in feedback.markdown.decode().split("\n"):
        if fence:
            fence = "" if line == fence else fence
            lines.append(f"    {line}" if fence else "")
        elif opening := FENCE.match(line):
            fence = opening[0]
        else:
            lines.append(html.unescape(MARKUP.sub(lambda found: found[1] or "", line)))
    return "\n".join(lines).encode()


def _python_comments(feedback: FeedbackFiles) -> bytes:
    """Returns the feedback as a Python file in which every line is a comment."""
    return b"".join(b"# " + line for line in plain_text(feedback).splitlines(keepends=True))


def _zipped(feedback: FeedbackFiles) -> bytes:
    """Returns a zip that holds feedback.html."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("feedback.html", feedback.page)
    return packed.getvalue()


# By the ending of the student's upload, best first.
FORMS: dict[str, Callable[[FeedbackFiles], bytes]] = {
    ".txt": plain_text,
    ".md": lambda feedback: feedback.markdown,
    ".zip": _zipped,
    ".py": _python_comments,
}


def handback_files(
    students: list[Graded], only: Collection[str] = ()
) -> tuple[dict[str, bytes], dict[str, str]]:
    """Returns the zip's files, and the reason for each student whom the zip cannot reach.

    `students` is the whole class. If `only` names some of them, the zip is for those alone.
    """
    files, left_out = {}, {}
    # The download names no groups, but their members have the very same attachments.
    owners = Counter((each.work, *each.attachments) for each in students)
    for graded in (each for each in students if not only or each.student in only):
        ids = {PurePosixPath(n).suffix.lower(): id_ for id_, n in graded.attachments.items()}
        ending = next((ending for ending in FORMS if ending in ids), "")
        is_shared = bool(ids) and owners[(graded.work, *graded.attachments)] > 1
        if why := _why_left_out(graded, is_shared, ending):
            left_out[graded.student] = why
        else:
            name = f"{_recipient(graded)}_{ids[ending]}_feedback{ending}"
            files[name] = FORMS[ending](graded.feedback)
    return files, left_out


def _why_left_out(graded: Graded, is_shared: bool, ending: str) -> str:
    """Returns why the zip cannot reach a student, or "" if it can.

    `is_shared` says whether another student has the same attachments. `ending` is the best of
    FORMS that the student uploaded, if any.
    """
    if graded.status == "error":
        return "their work could not be graded"
    if graded.is_held_back:
        return "two of their rows in manual.csv clash"
    if not (graded.canvas_id or graded.anonymous_id):
        return "their work did not come from Canvas"
    if graded.group or is_shared:
        return IN_A_GROUP
    if not graded.attachments:
        return "they handed in text or a link, and no file"
    if not ending:
        return f"they uploaded no {' or '.join(FORMS)} file"
    return ""


def _recipient(graded: Graded) -> str:
    """Returns the start of a file's name, by which Canvas finds the student."""
    if not graded.canvas_id:
        return f"anon_{graded.anonymous_id}"
    # Canvas takes the first two numbers for the ids, so a name must add none.
    letters = "".join(filter(str.isalpha, graded.student.lower()))[:40]
    return f"to-{letters}_{graded.canvas_id}"
