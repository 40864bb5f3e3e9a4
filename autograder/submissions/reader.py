"""Reads the work of a class's uploads, one at a time."""

from functools import partial
from pathlib import Path

from autograder.rubric.schema import Rubric
from autograder.submissions import links
from autograder.submissions.upload import Upload
from autograder.submissions.work import Work, read_work


class Reader:
    def __init__(self, rubric: Rubric, starter: dict[str, bytes], link_cache: Path) -> None:
        self.rules, self.starter = rubric.files, starter
        self.fetch = partial(links.fetch, hosts=rubric.link_hosts, cache=link_cache)
        self.ahead: dict[str, Work | Exception] = {}

    def read(self, upload: Upload) -> Work | Exception:
        """Its work, or why that could not be read: one submission never stops the rest."""
        if upload.key in self.ahead:
            return self.ahead.pop(upload.key)
        try:
            return read_work(upload, self.rules, self.starter, self.fetch)
        except Exception as error:
            return error

    def read_ahead(self, upload: Upload) -> Work | Exception:
        """As `read`, which then need not unpack or fetch it again."""
        self.ahead[upload.key] = self.read(upload)
        return self.ahead[upload.key]
