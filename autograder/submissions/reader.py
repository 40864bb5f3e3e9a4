"""Reads the work of a class's uploads, one at a time."""

from functools import partial
from pathlib import Path

from autograder.rubric.schema import Rubric
from autograder.submissions import links
from autograder.submissions.upload import Upload
from autograder.submissions.work import Work, read_work


class Reader:
    """Reads uploads with one rubric's rules for files, fetching linked commits into a cache."""

    def __init__(self, rubric: Rubric, starter: dict[str, bytes], link_cache: Path) -> None:
        self.rules, self.starter = rubric.files, starter
        self.fetch = partial(links.fetch, hosts=rubric.link_hosts, cache=link_cache)

    def read(self, upload: Upload) -> Work | Exception:
        """The upload's work, or the error in reading it: one submission never stops the rest."""
        try:
            return read_work(upload, self.rules, self.starter, self.fetch)
        except Exception as error:
            return error
