"""Git is pointed at local repositories, so nothing here uses the network."""

import subprocess
import threading
from functools import partial
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from autograder.errors import UnreadableSubmission
from autograder.submissions.entries import memory_entry
from autograder.submissions.link_text import is_link_note, parse_link, typed_text
from autograder.submissions.links import commits_in, fetch
from autograder.submissions.roster import read_roster
from autograder.submissions.work import read_work
from tests.programs import PROGRAM, program
from tests.submissions.uploads import CODE, FILES, rules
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
        "GIT_CONFIG_GLOBAL": "/dev/null",
        "GIT_CONFIG_NOSYSTEM": "1",
    }
    return right, later, environment


@pytest.mark.slow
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


@pytest.mark.slow
def test_links_are_found_in_a_canvas_download(remote, quick, tmp_path):
    right, _, environment = remote
    link = f"{URL}/commit/{right}"
    download = {
        "one_1_link.html": f'<meta http-equiv="Refresh" content="0; url={link}" />',
        "two_2_text.html": f'<p>It is at <a href="{link}?a=1&amp;b=2">{link}</a>.</p>',
        "three_3_30_my link.txt": f"Here: {link}.\r\n".encode("utf-16"),
        "four_4_40_commit.txt": right,
    }
    folder = write(tmp_path / "download", download)
    write(tmp_path, {"repos.csv": f"student,repo\nFour,{URL}\n"})
    arguments = folder, "--rubric", quick, "--out", tmp_path / "out"
    for repos in (["--repos", tmp_path / "repos.csv"], []):  # the second run remembers them
        autograder("grade", *arguments, *repos, **environment)
        assert [(r["auto_score"], r["status"]) for r in grades(tmp_path / "out").values()] == [
            ("80", "graded")
        ] * 4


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


SHA = "9fceb02d0ae598e95dc970b74767f19372d61af8"
LINK = f"{URL}/commit/{SHA}"
PAGE = (
    '<!DOCTYPE html PUBLIC "-//W3C//DTD XHTML 1.0//EN" "http://www.w3.org/TR/xhtml1/DTD/x.dtd">'
    '<html xmlns="http://www.w3.org/1999/xhtml"><head><title>Assignment 3: A Student</title></head>'
    "<body><h1>Assignment 3: A Student</h1><div>{}</div></body></html>"
)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        *(("a.txt", f"{URL}/pull/4/{kind}/{SHA}") for kind in ("changes", "files", "commits")),
        ("a.txt", f"{URL}/archive/{SHA}.zip"),
        ("a.txt", f"{URL}.git/commit/{SHA.upper()}!"),
        ("a.txt", f"github.com/course/work/blob/{SHA}/hw3/{PROGRAM}"),
        ("a.txt", f"“{LINK}”"),
        ("a.txt", f"{URL}\ncommit {SHA}"),
        *(("a.md", form.format(LINK)) for form in ("`{}`", "[{0}]({0})", "**{}**", "_{}_", "<{}>")),
        ("a.rtf", r"{\rtf1\ansi{\fonttbl\f0\fswiss Helvetica;}\f0\fs24 \cf0 " + LINK + "}"),
        ("a.url", f"[InternetShortcut]\r\nURL={LINK}\r\n"),
        ("text.html", PAGE.format(f'<a href="{LINK}">{URL}/commit/{SHA[:7]}</a>&nbsp;')),
    ],
)
def test_a_link_is_read_however_it_was_pasted(name, text):
    note = typed_text(memory_entry(name, text.encode()))
    assert is_link_note(note)
    assert commits_in([note], "") == [("github.com", URL, SHA)]


@pytest.fixture
def fetched(remote, tmp_path, monkeypatch):
    for name, value in remote[2].items():
        monkeypatch.setenv(name, value)

    def work(path, **options):
        [upload], _ = read_roster(path, FILES["program"], tmp_path / "out", **options)
        return read_work(
            upload, rules(), {}, partial(fetch, hosts=["github.com"], cache=tmp_path / "cache")
        )

    return work


def test_an_entry_with_no_link_says_so(fetched, tmp_path):
    folder = write(tmp_path / "in", {"a_1_text.html": PAGE.format("I will send it tomorrow.")})
    with pytest.raises(UnreadableSubmission, match="There is no link in what was handed in"):
        fetched(folder)


@pytest.mark.parametrize("address", ["https://example.org/a/b", URL, ""])
def test_a_write_up_may_cite_an_address(fetched, tmp_path, address):
    text = f"My program cannot see negation or sarcasm. This is also said at {address}"
    work = fetched(write(tmp_path / "in", {"a_1_10_a_EA_assignment3.txt": text}))
    assert (work.program, work.write_up_state, work.flags) == ("", "fine", [])


def test_a_bare_number_is_fetched_from_the_repo_in_a_csv(fetched, remote, tmp_path):
    folder = write(tmp_path / "in", {"leesam_1_10_assignment3.txt": remote[0] + "\r\n"})
    with pytest.raises(UnreadableSubmission, match=f"only a commit's number, {remote[0]}"):
        fetched(folder)
    for student in ("Sam Lee", '"Lee, Sam"', "1"):
        write(tmp_path, {"repos.csv": f"student,repo\nSam Other,{URL}x\n{student},{URL}.git\n"})
        work = fetched(folder, repos=tmp_path / "repos.csv")
        assert (work.files[PROGRAM].decode(), work.flags) == (CODE, [])


def test_a_sheet_may_give_the_repo_and_the_number_apart(fetched, remote, tmp_path):
    write(tmp_path, {"links.csv": f"Name,Repository,Commit\nSam,{URL},{remote[0]}\n"})
    assert fetched(tmp_path / "links.csv").files[PROGRAM].decode() == CODE


@pytest.fixture
def answering(fetched, monkeypatch):
    """Makes github.com/former a server on loopback, which always gives one answer."""
    answer = {}

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(answer["status"])
            self.send_header(*answer["header"])
            self.end_headers()

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        for name, value in {
            "GIT_CONFIG_COUNT": "2",
            "GIT_CONFIG_KEY_1": f"url.http://127.0.0.1:{server.server_port}/.insteadOf",
            "GIT_CONFIG_VALUE_1": "https://github.com/former/",
            "GIT_ALLOW_PROTOCOL": "file:http",
            "no_proxy": "127.0.0.1",
        }.items():
            monkeypatch.setenv(name, value)
        yield answer
        server.shutdown()


def test_a_renamed_repo_is_followed_within_the_hosts(answering, fetched, remote, tmp_path):
    folder = write(tmp_path / "in", {"a.txt": f"https://github.com/former/work/commit/{remote[0]}"})
    for place, said in (
        ("https://git.invalid/course/work", "not in `link_hosts`"),
        ("https://github.com/former/work", "redirects more than"),
    ):
        answering.update(status=301, header=("Location", f"{place}/info/refs?service=x"))
        with pytest.raises(UnreadableSubmission, match=said):
            fetched(folder)
    answering.update(header=("Location", f"{URL}/info/refs?service=git-upload-pack"))
    assert fetched(folder).files[PROGRAM].decode() == CODE


def test_git_never_prompts(answering, fetched, tmp_path, monkeypatch):
    write(tmp_path, {"ask": f"#!/bin/sh\ntouch '{tmp_path}/asked'\n"})
    (tmp_path / "ask").chmod(0o755)
    for name in ("GIT_ASKPASS", "SSH_ASKPASS"):
        monkeypatch.setenv(name, str(tmp_path / "ask"))
    answering.update(status=401, header=("WWW-Authenticate", 'Basic realm="test"'))
    folder = write(tmp_path / "in", {"a.txt": f"https://github.com/former/work/commit/{SHA}"})
    with pytest.raises(UnreadableSubmission, match="private or gone"):
        fetched(folder)
    assert not (tmp_path / "asked").exists()


def test_a_pasted_sheet_keeps_its_students_keys(tmp_path):
    sheet = f"```\nstudent,link\nSam\u00a0Lee,{LINK}\n,{LINK}\n```\n"
    uploads, _ = read_roster(write(tmp_path, {"links.csv": sheet}) / "links.csv", [], tmp_path)
    assert [upload.key for upload in uploads] == [f"link:{URL}", "name:Sam Lee"]


def test_a_sheet_whose_accents_may_be_misread_gives_a_notice(tmp_path):
    sheet = f"student,link\nJosé,{LINK}\n".encode("mac_roman")
    _, notices = read_roster(write(tmp_path, {"links.csv": sheet}) / "links.csv", [], tmp_path)
    assert "UTF-8" in notices[0]
