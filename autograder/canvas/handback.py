"""The zip for Re-Upload Submissions, which turns each file into a comment for one student.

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


def python_comments(feedback: FeedbackFiles) -> bytes:
    return b"".join(b"# " + line for line in plain_text(feedback).splitlines(keepends=True))


def zipped(feedback: FeedbackFiles) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("feedback.html", feedback.page)
    return packed.getvalue()


# By the ending of the student's upload, best first.
FORMS: dict[str, Callable[[FeedbackFiles], bytes]] = {
    ".txt": plain_text,
    ".md": lambda feedback: feedback.markdown,
    ".zip": zipped,
    ".py": python_comments,
}


def handback_files(
    students: list[Graded], only: Collection[str] = ()
) -> tuple[dict[str, bytes], dict[str, str]]:
    """The files of the zip, and each student whom it cannot reach, with the reason.

    `students` is the whole class. If `only` names some of them, the zip is for those alone.
    """
    files, left_out = {}, {}
    # The download names no groups, but their members have the very same attachments.
    owners = Counter((each.work, *each.attachments) for each in students)
    for graded in (each for each in students if not only or each.student in only):
        ids = {PurePosixPath(n).suffix.lower(): id_ for id_, n in graded.attachments.items()}
        ending = next((ending for ending in FORMS if ending in ids), "")
        if graded.status == "error":
            left_out[graded.student] = "their work could not be graded"
        elif graded.is_held_back:
            left_out[graded.student] = "two of their rows in manual.csv clash"
        elif not (graded.canvas_id or graded.anonymous_id):
            left_out[graded.student] = "their work did not come from Canvas"
        elif graded.group or (ids and owners[(graded.work, *graded.attachments)] > 1):
            left_out[graded.student] = IN_A_GROUP
        elif not ids:
            left_out[graded.student] = "they handed in text or a link, and no file"
        elif not ending:
            left_out[graded.student] = f"they uploaded no {' or '.join(FORMS)} file"
        else:
            # Canvas takes the first two numbers for the ids, so a name must add none.
            letters = "".join(filter(str.isalpha, graded.student.lower()))[:40]
            who = (
                f"to-{letters}_{graded.canvas_id}"
                if graded.canvas_id
                else f"anon_{graded.anonymous_id}"
            )
            files[f"{who}_{ids[ending]}_feedback{ending}"] = FORMS[ending](graded.feedback)
    return files, left_out
