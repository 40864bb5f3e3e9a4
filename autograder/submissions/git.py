"""Fetches one commit with the TA's own git, which is never allowed to prompt for a login."""

import os
import re
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from urllib.parse import urljoin

import psutil

from autograder.errors import UnreadableSubmission
from autograder.submissions.allowance import MAX_UNPACKED_BYTES
from autograder.submissions.entries import MAX_FILES
from autograder.submissions.link_text import Commit, commit_in_repo
from autograder.text import one_line

GIT_SECONDS = 300
MAX_DOWNLOAD_BYTES = 1_000_000_000
MAX_REDIRECTS = 3
# A repo's own attributes must not drop files from the archive, rewrite them or run a filter.
AS_COMMITTED = "* -export-ignore -export-subst -filter -text -ident\n"
NO_PROMPTS = {
    "GIT_TERMINAL_PROMPT": "0",
    "GIT_ASKPASS": "",  # empty, it also turns off core.askPass and SSH_ASKPASS
    "GCM_INTERACTIVE": "never",
    "SSH_ASKPASS_REQUIRE": "force",  # so that ssh asks this program, and not the terminal
    "SSH_ASKPASS": "false",
}


def download(commit: Commit, hosts: list[str], destination: Path) -> None:
    """Writes the commit's files to commit.zip in the destination."""
    with tempfile.TemporaryDirectory(dir=destination) as folder:
        repo = Path(folder).resolve()
        _run_git(repo, commit, "init", "--bare", "--template=")
        _fetch_following_redirects(repo, commit, hosts)
        output = _run_git(repo, commit, "rev-parse", "--verify", f"{commit.sha}^{{commit}}")
        sha = output.split()[-1]
        listing = _run_git(repo, commit, "ls-tree", "-rl", sha)
        sizes = [line.split()[3] for line in listing.splitlines()]
        if len(sizes) > MAX_FILES or sum(map(int, filter(str.isdigit, sizes))) > MAX_UNPACKED_BYTES:
            raise UnreadableSubmission(f"{commit.url} holds more than {MAX_FILES:,} files or 2 GB.")
        (repo / "info").mkdir(exist_ok=True)
        (repo / "info" / "attributes").write_text(AS_COMMITTED, encoding="ascii")
        _run_git(repo, commit, "archive", "-1", f"--output={repo.parent / 'commit.zip'}", sha)


def _fetch_following_redirects(repo: Path, commit: Commit, hosts: list[str]) -> None:
    """Fetches the commit into `repo`, following redirects only to the allowed hosts.

    Git would follow a redirect to any host, so each redirect is checked and followed here.
    """
    # A server can be asked only for a whole id, so a short id needs every branch fetched.
    branches = ["refs/heads/*:refs/all/*", "refs/pull/*/head:refs/pulls/*"]
    if len(commit.sha) == 40:
        options, wanted = ["--depth=1"], [commit.sha]
    else:
        options, wanted = [], branches
    for _ in range(MAX_REDIRECTS + 1):
        try:
            _run_git(repo, commit, "fetch", "--no-tags", *options, "--", commit.url, *wanted)
            return
        except UnreadableSubmission:
            if not (address := _redirect_address(repo, commit)):
                raise
        moved = commit_in_repo(address, commit.sha)
        if not moved or moved.host not in hosts:
            raise UnreadableSubmission(
                f"{commit.url} has moved to {one_line(address)}, which is not in `link_hosts`."
            )
        commit = moved
    raise UnreadableSubmission(f"{commit.url} redirects more than {MAX_REDIRECTS} times.")


def _redirect_address(repo: Path, commit: Commit) -> str:
    """The address that the server redirected the last git command to, or "" if there is none."""
    headers = repo / "headers"
    text = headers.read_text(errors="replace") if headers.exists() else ""
    found = re.findall(r"(?i)Recv header: location: *(\S+)", text)
    return urljoin(commit.url, found[-1]).partition("/info/refs")[0] if found else ""


def _run_git(repo: Path, commit: Commit, *arguments: str) -> str:
    """Runs git on `repo` and returns the output. A failure raises UnreadableSubmission."""
    command = ["git", f"--git-dir={repo}", "-c", "http.followRedirects=false", *arguments]
    log, headers = repo / "log", repo / "headers"
    headers.unlink(missing_ok=True)
    tracing = {"GIT_TRACE_CURL": str(headers), "GIT_TRACE_CURL_NO_DATA": "1"}
    environment = {**os.environ, **NO_PROMPTS, **tracing, "GIT_TRACE_REDACT": "1"}
    with log.open("wb") as out:
        try:
            process = psutil.Popen(
                command, stdin=subprocess.DEVNULL, stdout=out, stderr=out, env=environment
            )
        except FileNotFoundError:
            raise UnreadableSubmission("Fetching a link needs git. Install it.") from None
        code = _wait_within_limits(process, repo)
    output = log.read_text(encoding="utf-8", errors="replace")
    if code != 0:
        cause = "it passed 1 GB or 5 minutes" if code is None else one_line(output)
        if re.search(r"could not read Username|Authentication failed|publickey", output):
            cause = "it is private or gone, and your git has no login that opens it."
        raise UnreadableSubmission(f"{commit.url} at {commit.sha} could not be fetched: {cause}")
    return output


def _wait_within_limits(process: psutil.Popen, repo: Path) -> int | None:
    """Git's exit code, or None if git was killed for taking too long or downloading too much."""
    deadline = time.monotonic() + GIT_SECONDS
    while time.monotonic() < deadline and _downloaded_bytes(repo) < MAX_DOWNLOAD_BYTES:
        with suppress(psutil.TimeoutExpired):
            return process.wait(0.5)
    for member in [*process.children(recursive=True), process]:
        with suppress(psutil.NoSuchProcess):
            member.kill()
    process.wait()
    return None


def _downloaded_bytes(repo: Path) -> int:
    total = 0
    for folder, _, names in os.walk(repo):
        for name in names:
            with suppress(OSError):  # git renames its files as it goes
                total += os.path.getsize(os.path.join(folder, name))
    return total
