"""Fetches the commit that a student linked to, with the TA's own git."""

import html
import os
import re
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from autograder.errors import UnreadableSubmission
from autograder.sandbox.watch import folder_bytes
from autograder.storage import digest, ensure_folder
from autograder.submissions.entries import MAX_FILES, MAX_UNPACKED_BYTES, Entry, zip_entries
from autograder.text import decode, one_line

GIT_SECONDS = 300
MAX_DOWNLOAD_BYTES = 1_000_000_000
MAX_TEXT_BYTES = 1_000_000
ANY_LINK = re.compile(r"(?:https?://|(?<![\w./@-])(?=(?:www\.)?github\.com/))[^\s\"'<>\\)]+", re.I)
# What reaches git is rebuilt from these groups, so it can hold nothing else.
COMMIT_LINK = re.compile(
    r"(?:https?://)?(?:www\.)?(?P<host>[a-z0-9][a-z0-9.-]*)/(?P<owner>\w[\w.-]*)/(?P<repo>\w[\w.-]*)"
    r"/(?:-/)?(?:commits?|tree|blob|pull/\d+/commits)/(?P<sha>[0-9a-f]{7,40})(?:[/?#].*|[.,;]*)",
    re.IGNORECASE | re.ASCII,
)
# A repo's own attributes must not drop files from the archive, rewrite them or run a filter.
AS_COMMITTED = "* -export-ignore -export-subst -filter -text -ident\n"


class Commit(NamedTuple):
    host: str
    url: str
    sha: str


def fetch(texts: list[Entry], hosts: list[str], cache: Path) -> tuple[list[Entry], list[str]]:
    links = [
        link
        for entry in texts
        if entry.size <= MAX_TEXT_BYTES
        for link in ANY_LINK.findall(html.unescape(decode(entry.read()) or ""))
    ]
    if not links and not any(entry.name.endswith(".html") for entry in texts):
        return [], []
    commits = list(dict.fromkeys(filter(None, map(parse_link, links))))
    if not commits:
        seen = f" It has {one_line(links[-1])}." if links else ""
        raise UnreadableSubmission(
            f"There is no link to one commit.{seen} A repo or a branch can change, so ask for a "
            "link that ends in /commit/ and the commit's id."
        )
    commit = commits[0]
    if commit.host not in map(str.lower, hosts):
        raise UnreadableSubmission(f"The link is to {commit.host}, which is not in `link_hosts`.")
    folder = ensure_folder(cache / digest(commit), lambda partial: download(commit, partial))
    flags = [f"There are links to several commits. We graded {commit.sha}."] if commits[1:] else []
    return zip_entries(folder / "commit.zip", commit.url), flags


def parse_link(link: str) -> Commit | None:
    parts = COMMIT_LINK.fullmatch(link)
    if not parts:
        return None
    host = parts["host"].lower()
    return Commit(host, f"https://{host}/{parts['owner']}/{parts['repo']}", parts["sha"].lower())


def download(commit: Commit, destination: Path) -> None:
    with tempfile.TemporaryDirectory(dir=destination) as folder:
        repo = Path(folder).resolve()
        git(repo, commit, "init", "--bare", "--template=")
        if len(commit.sha) == 40:
            git(repo, commit, "fetch", "--depth=1", "--no-tags", "--", commit.url, commit.sha)
        else:  # a server can be asked for a whole id only
            git(repo, commit, "fetch", "--no-tags", "--", commit.url, "refs/heads/*:refs/all/*")
        sha = git(repo, commit, "rev-parse", "--verify", f"{commit.sha}^{{commit}}").strip()
        sizes = [line.split()[3] for line in git(repo, commit, "ls-tree", "-rl", sha).splitlines()]
        if len(sizes) > MAX_FILES or sum(map(int, filter(str.isdigit, sizes))) > MAX_UNPACKED_BYTES:
            raise UnreadableSubmission(f"{commit.url} holds more than {MAX_FILES:,} files or 2 GB.")
        (repo / "info").mkdir(exist_ok=True)
        (repo / "info" / "attributes").write_text(AS_COMMITTED, encoding="ascii")
        git(repo, commit, "archive", "-1", f"--output={repo.parent / 'commit.zip'}", sha)


def git(repo: Path, commit: Commit, *arguments: str) -> str:
    # A redirect could lead to a host that the rubric does not allow.
    command = ["git", f"--git-dir={repo}", "-c", "http.followRedirects=false", *arguments]
    quiet = {**os.environ, "GIT_TERMINAL_PROMPT": "0"}
    log = repo / "log"
    with log.open("wb") as out:
        try:
            process = psutil.Popen(
                command, stdin=subprocess.DEVNULL, stdout=out, stderr=out, env=quiet
            )
        except FileNotFoundError:
            raise UnreadableSubmission("Fetching a link needs git. Install it.") from None
        code = wait_within_limits(process, repo)
    output = log.read_text(encoding="utf-8", errors="replace")
    if code != 0:
        cause = "it passed 1 GB or 5 minutes" if code is None else one_line(output)
        raise UnreadableSubmission(f"{commit.url} at {commit.sha} could not be fetched: {cause}")
    return output


def wait_within_limits(process: psutil.Popen, repo: Path) -> int | None:
    deadline = time.monotonic() + GIT_SECONDS
    while time.monotonic() < deadline and folder_bytes(repo) < MAX_DOWNLOAD_BYTES:
        with suppress(psutil.TimeoutExpired):
            return process.wait(0.5)
    for member in [*process.children(recursive=True), process]:
        with suppress(psutil.NoSuchProcess):
            member.kill()
    process.wait()
    return None
