"""Writes the zip that Download Submissions would, with each student's true dates beside it."""

import html
import re
import shutil
import tempfile
import zipfile
from collections.abc import Iterable
from contextlib import ExitStack
from datetime import datetime, timedelta, timezone, tzinfo
from pathlib import Path
from zoneinfo import ZoneInfo, available_timezones

from autograder.canvas.api import Api, AssignmentSettings, CanvasFile, CanvasSubmission
from autograder.canvas.client import CallFailed
from autograder.errors import GraderError
from autograder.records import to_json
from autograder.storage import replacing
from autograder.submissions.pulled import PULL_FILE, VERSION, Pulled, PulledStudent, read_pulled
from autograder.text import one_line

MAX_FILE_BYTES = 1_000_000_000


def pull(api: Api, rows: Iterable[CanvasSubmission], path: Path) -> Pulled:
    """Replaces the zip, whole or not at all. Files that it already holds are not fetched again."""
    settings, zone_name = api.settings(), api.time_zone()
    zone = ZoneInfo(zone_name) if zone_name in available_timezones() else timezone.utc
    pulled = Pulled(VERSION, api.address)
    with replacing(path) as file, zipfile.ZipFile(file, "w") as archive, ExitStack() as cleanup:
        earlier = _open_earlier_pull(path, api.address, cleanup)
        for row in rows:
            if not row.submitted_at:
                continue
            problem = _add_work(api, row, archive, earlier)
            student = PulledStudent(
                str(row.user_id),
                _short_name(row),
                row.submitted_at.astimezone(zone),
                _due_date(row, row.submitted_at, settings, zone),
                row.user.sis_user_id,
                f"canvas-{row.group.id}" if row.group.id else "",
                row.excused,
                problem,
            )
            pulled.students.append(student)
        archive.writestr(PULL_FILE, to_json(pulled))
    return pulled


def _open_earlier_pull(path: Path, address: str, cleanup: ExitStack) -> zipfile.ZipFile | None:
    """Opens the zip of an earlier pull, if there is any. Refuses any other file at that path."""
    if not path.exists():
        return None
    if zipfile.is_zipfile(path):
        archive = cleanup.enter_context(zipfile.ZipFile(path))
        if (
            PULL_FILE in archive.NameToInfo
            and read_pulled(archive.read(PULL_FILE)).address == address
        ):
            return archive
    raise GraderError(f"{path} is not an earlier pull of this assignment. Name another with --to.")


def _due_date(
    row: CanvasSubmission, submitted: datetime, settings: AssignmentSettings, zone: tzinfo
) -> datetime | None:
    """Returns a due date that makes the work exactly as late as Canvas says it is.

    For work that is on time, that is the time of handing in. It is None if there is no deadline.
    """
    # `seconds_late` stays positive for excused and extended work, so `late` comes first.
    if row.late:
        return (submitted - timedelta(seconds=max(row.seconds_late, 1))).astimezone(zone)
    has_date = row.cached_due_date or settings.due_at or row.late_policy_status or row.excused
    return submitted.astimezone(zone) if has_date else None


def _short_name(row: CanvasSubmission) -> str:
    """Returns the student's name as Canvas writes it in a file's name: "Doe, Jo" is doejo."""
    return "".join(filter(str.isalpha, row.name.lower()))[:40] or "student"


def _add_work(
    api: Api, row: CanvasSubmission, archive: zipfile.ZipFile, earlier: zipfile.ZipFile | None
) -> str:
    """Adds one student's files to the zip. Returns why a file could not be fetched, or ""."""
    prefix = f"{_short_name(row)}{'_LATE' if row.late else ''}_{row.user_id}"
    if row.url:
        link = html.escape(row.url)
        archive.writestr(f"{prefix}_link.html", f'<a href="{link}">{link}</a>')
        return ""  # its attachment, if any, is Canvas's picture of the page
    if row.body and not row.attachments:
        archive.writestr(f"{prefix}_text.html", row.body)
    for attachment in row.attachments:
        name = re.sub(r"[/\\]", "_", one_line(attachment.display_name or attachment.filename, 255))
        member = f"{prefix}_{attachment.id}_{name or 'file'}"
        try:
            _add_file(api, attachment, member, archive, earlier)
        except CallFailed as failure:
            return f"{name} could not be fetched from Canvas. {failure} Pull again."
    return ""


def _add_file(
    api: Api,
    attachment: CanvasFile,
    member: str,
    archive: zipfile.ZipFile,
    earlier: zipfile.ZipFile | None,
) -> None:
    """Adds one attachment to the zip, from the earlier pull if that has it, or else from Canvas."""
    with ExitStack() as cleanup:
        if earlier and member in earlier.NameToInfo:  # an attachment never changes
            source = cleanup.enter_context(earlier.open(member))
        else:
            if not attachment.url:
                raise CallFailed("Canvas gives no address for it.")
            if (attachment.size or 0) > MAX_FILE_BYTES:
                raise CallFailed("It is larger than 1 GB.")
            source = cleanup.enter_context(tempfile.TemporaryFile())
            api.client.download(attachment.url, source, attachment.size or MAX_FILE_BYTES)
            if attachment.size not in (None, source.tell()):
                raise CallFailed("Only part of it arrived.")
            source.seek(0)
        with archive.open(member, "w") as target:
            shutil.copyfileobj(source, target)
