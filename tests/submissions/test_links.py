"""Git is pointed at local repositories, so nothing here uses the network."""

import subprocess

import pytest

from autograder.submissions.link_text import parse_link
from tests.programs import program
from tests.support import autograder, grades, write

URL = "https://github.com/course/work"


@pytest.fixture(scope="module")
def remote(tmp_path_factory):
    host = tmp_path_factory.mktemp("host")
    repo = host / "course" / "work"

    def commit(files):
        write(repo, files)
        who = ["-c", "user.name=test", "-c", "user.email=test@example.edu"]
        for step in (["init", "-q"], ["add", "."], [*who, "commit", "-qm", "Hand in"]):
            subprocess.run(["git", *step], cwd=repo, check=True)
        return subprocess.check_output(["git", "rev-parse", "HEAD"], cwd=repo, text=True).strip()

    right = commit(program() | {".gitattributes": "*.py export-ignore"})
    later = commit(program("file", "lowercases"))
    environment = {
        "GIT_CONFIG_COUNT": "1",
        "GIT_CONFIG_KEY_0": f"url.{host.as_uri()}/.insteadOf",
        "GIT_CONFIG_VALUE_0": "https://github.com/",
        "GIT_ALLOW_PROTOCOL": "file",
    }
    return right, later, environment


def test_a_sheet_of_links_is_graded_at_exactly_those_commits(remote, quick, tmp_path):
    right, later, environment = remote
    links = {
        "whole": f"{URL}/commit/{right}",
        "short": f"{URL}/tree/{right[:8]}/hw3",
        "later": f"{URL}/commit/{later}#diff",
        "dead": f"{URL}/commit/{'0' * 40}",
        "branch": f"{URL}/tree/main",
        "elsewhere": f"https://git.invalid/course/work/commit/{right}",
        "option": f"--upload-pack=touch {tmp_path}/ran",
        "blank": "",
    }
    sheet = "Links\r\n\r\nStudent;URL\r\n" + "".join(f"{n};{link}\r\n" for n, link in links.items())
    write(tmp_path, {"links.csv": "\ufeff" + sheet})
    arguments = tmp_path / "links.csv", "--rubric", quick, "--out", tmp_path / "out"
    autograder("grade", *arguments, **environment)
    rows = grades(tmp_path / "out")
    assert rows["whole"]["auto_score"] == rows["short"]["auto_score"] == "80"
    assert rows["later"]["diagnoses"] == "lowercases"
    for name in ("dead", "branch", "elsewhere", "option", "blank"):
        assert (rows[name]["auto_score"], rows[name]["status"]) == ("", "error")
    assert "link_hosts" in rows["elsewhere"]["flags"]
    assert not (tmp_path / "ran").exists()


def test_links_are_found_in_a_canvas_download(remote, quick, tmp_path):
    right, _, environment = remote
    link = f"{URL}/commit/{right}"
    download = {
        "one_1_link.html": f'<meta http-equiv="Refresh" content="0; url={link}" />',
        "two_2_text.html": f'<p>It is at <a href="{link}?a=1&amp;b=2">{link}</a>.</p>',
        "three_3_30_my link.txt": f"Here: {link}.\r\n".encode("utf-16"),
    }
    folder = write(tmp_path / "download", download)
    autograder("grade", folder, "--rubric", quick, "--out", tmp_path / "out", **environment)
    assert [(r["auto_score"], r["status"]) for r in grades(tmp_path / "out").values()] == [
        ("80", "graded")
    ] * 3


@pytest.mark.parametrize(
    "start",
    [
        "https://github.com@git.invalid/a/b",
        "https://github.com:8080/a/b",
        "https://github.com/../b",
        "https://github.com/-a/b",
        "https://github.com/a/b$(x)",
        "ext::sh/a/b",
    ],
)
def test_only_a_plain_link_is_taken(start):
    assert parse_link(f"{URL}/commit/abcdef0")
    assert parse_link(f"{start}/commit/abcdef0") is None
