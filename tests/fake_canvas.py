"""A Canvas on loopback, with one assignment and a file store on a port of its own.

It behaves as docs/canvas.md says that Canvas does:

    with FakeCanvas() as canvas:
        canvas.submit(7, "Doe, Jo", {"jd_assignment3.py": "..."}, seconds_late=60)
        autograder("canvas", "pull", canvas.address, "--to", path, CANVAS_TOKEN=canvas.token)
        ...
        assert canvas.rows[7]["score"] == 92
"""

import html
import json
import math
import re
import threading
import zipfile
from collections import namedtuple
from datetime import datetime, timedelta, timezone
from email import message_from_bytes
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from pathlib import PurePosixPath
from urllib.parse import parse_qs, urlencode, urlsplit

COURSE = "/api/v1/courses/1"
ASSIGNMENT = f"{COURSE}/assignments/2"
TEACHER = 900
Request = namedtuple("Request", "on_canvas method path query headers body")


def stamp(moment):
    return moment.astimezone(timezone.utc).strftime("%Y-%m-%dT%H:%M:%SZ")


class Handler(BaseHTTPRequestHandler):
    def answer(self):
        canvas, url = self.server.canvas, urlsplit(self.path)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        on_canvas = self.server is canvas.servers[0]
        request = Request(
            on_canvas, self.command, url.path, parse_qs(url.query), self.headers, body
        )
        with canvas.lock:
            canvas.requests.append(request)
            reply = canvas.intercept(request) or canvas.answer(request)
        if reply == "hang up":
            return
        status, content, headers = (*reply, {})[:3]
        if not isinstance(content, bytes):
            content = json.dumps(content).encode()
            headers = {"Content-Type": "application/json", **headers}
        self.send_response(status)
        for name, value in {"Content-Length": len(content), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    do_GET = do_POST = do_PUT = answer

    def log_message(self, *_):
        pass


class FakeCanvas:
    token = "1234~secret-token"

    def __init__(self, due="2026-04-28 23:59-07:00"):
        self.due = datetime.fromisoformat(due)
        self.settings = {
            "id": 2,
            "name": "Assignment 3",
            "points_possible": 100.0,
            "due_at": stamp(self.due),
            "published": True,
            "moderated_grading": False,
            "grading_type": "points",
            "group_category_id": None,
            "anonymous_grading": False,
            "post_manually": False,
            "grade_group_students_individually": False,
        }
        # The percentage a day of Canvas's own late policy; None if the course has no policy.
        self.late_deduction = None
        self.max_page = 10
        # By user id, as the API gives them.
        self.rows = {}
        # By user id, the group that they are in today. A row keeps the one that it was made in.
        self.groups = {}
        # The user ids that the list of submissions leaves out.
        self.inactive = set()
        # By attachment id: the name and the content.
        self.files = {}
        self.requests = []
        # May give a reply in Canvas's place: (status, content[, headers]), or "hang up".
        self.intercept = lambda request: None
        self.ids = count(5000)
        self.lock = threading.Lock()

    def __enter__(self):
        self.servers = [ThreadingHTTPServer(("127.0.0.1", 0), Handler) for _ in range(2)]
        for server in self.servers:
            server.canvas = self
            threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        self.site, self.store = (f"http://127.0.0.1:{s.server_port}" for s in self.servers)
        self.address = f"{self.site}/courses/1/assignments/2"
        return self

    def __exit__(self, *_):
        for server in self.servers:
            server.shutdown()
            server.server_close()

    # What students and staff do in a browser.

    def enrol(self, user, name, group=None):
        row = dict.fromkeys(["attempt", "submitted_at", "score", "points_deducted", "excused"])
        if group:
            self.settings["group_category_id"] = 1
            self.groups.setdefault(user, group)
        row |= {
            "grader_id": None,
            "user_id": user,
            "workflow_state": "unsubmitted",
            "body": None,
            "url": None,
        }
        row |= {"late": False, "seconds_late": 0, "late_policy_status": None}
        row |= {"cached_due_date": self.settings["due_at"], "submission_comments": []}
        row |= {"grade_matches_current_submission": True, "group": {"id": group, "name": None}}
        row["user"] = {"id": user, "sortable_name": name, "sis_user_id": f"00{user}"}
        row["user"]["name"] = " ".join(reversed(name.split(", ")))
        return self.rows.setdefault(user, row)

    def submit(self, user, name, files=(), seconds_late=-3600, group=None, **fields):
        row = self.enrol(user, name, group)
        row |= {"attempt": (row["attempt"] or 0) + 1, "workflow_state": "submitted"}
        row["submitted_at"] = stamp(self.due + timedelta(seconds=seconds_late))
        row |= {"late": seconds_late > 0, "seconds_late": max(seconds_late, 0)}
        row["grade_matches_current_submission"] = row["score"] is None
        row["attachments"] = [self.store_file(*file) for file in dict(files).items()]
        row |= fields
        return row

    def grade(self, user, score, grader=TEACHER):
        """The policy for missing work gives a score with no grader."""
        row = self.rows[user]
        row["grader_id"] = grader
        deducted = None
        if self.late_deduction and row["late"]:
            days = math.ceil(row["seconds_late"] / 86400)
            percent = days * self.late_deduction
            deducted = min(score, self.settings["points_possible"] * percent / 100)
        row |= {"score": score - (deducted or 0), "entered_score": score, "excused": False}
        row |= {"points_deducted": deducted, "grade_matches_current_submission": True}

    def comment(self, user, text, attachments=(), author=TEACHER, attempt=1):
        text = re.sub(r"(?s)<.*", "", text)  # it is HTML, and is sanitised
        comment = {"id": next(self.ids), "author_id": author, "comment": text, "attempt": attempt}
        self.rows[user]["submission_comments"].append(comment | {"attachments": list(attachments)})

    def comments_seen(self, user):
        """The text of the comments under the student's present attempt."""
        row = self.rows[user]
        comments = [c for c in row["submission_comments"] if c["attempt"] == (row["attempt"] or 1)]
        return [html.unescape(comment["comment"]) for comment in comments]

    def members(self, user):
        group = self.groups.get(user)
        return [other for other in self.rows if group and self.groups.get(other) == group] or [user]

    def download_submissions(self, path):
        with zipfile.ZipFile(path, "w") as archive:
            for user, row in self.rows.items():
                who = re.sub(r"\W", "", row["user"]["sortable_name"].lower())
                who += "_LATE" * row["late"]
                for file in row.get("attachments", []):
                    name, content = self.files[file["id"]]
                    archive.writestr(f"{who}_{user}_{file['id']}_{name}", content)
                if row["body"]:
                    archive.writestr(f"{who}_{user}_text.html", row["body"])
        return path

    def reupload(self, path):
        """Re-Upload Submissions. Gives the names that it ignored."""
        ignored = []
        with zipfile.ZipFile(path) as archive:
            for name in archive.namelist():
                pieces = PurePosixPath(name).name.split("_")
                user, file = [*(int(piece) for piece in pieces if piece.isdigit()), 0, 0][:2]
                if any(file == own["id"] for own in self.rows.get(user, {}).get("attachments", [])):
                    copy = self.store_file(self.files[file][0], archive.read(name))
                    for member in self.members(user):
                        attempt = self.rows[member]["attempt"]
                        self.comment(member, "See attached files.", [copy], attempt=attempt)
                else:
                    ignored.append(name)
        return ignored

    def feedback(self, user):
        """Each file on a comment to this student, as its name and its text."""
        comments = self.rows[user]["submission_comments"]
        files = [self.files[file["id"]] for c in comments for file in c["attachments"]]
        return [(name, content.decode()) for name, content in files]

    def store_file(self, name, content):
        number = next(self.ids)
        self.files[number] = name, content.encode() if isinstance(content, str) else content
        url = f"{self.site}/files/{number}/download?verifier=v{number}"
        return {"id": number, "display_name": name, "size": len(self.files[number][1]), "url": url}

    # The API.

    def answer(self, request):
        if not request.on_canvas:
            return self.answer_as_store(request)
        if request.headers.get("Authorization") != f"Bearer {self.token}":
            refusal = {"errors": [{"message": "Invalid access token."}]}
            return 401, refusal, {"WWW-Authenticate": 'Bearer realm="canvas-lms"'}
        form = parse_qs(request.body.decode())
        one = f"{ASSIGNMENT}/submissions/([0-9]+)"
        routes = {
            f"GET {COURSE}": lambda: (200, {"id": 1, "time_zone": "America/Los_Angeles"}),
            f"GET {COURSE}/late_policy": self.late_policy,
            f"GET {ASSIGNMENT}": lambda: (200, self.settings),
            f"GET {ASSIGNMENT}/submissions": lambda: self.page(request.query),
            f"GET {one}": lambda user: self.one_row(user, request.query),
            f"GET {ASSIGNMENT}/users/([0-9]+)/group_members": self.group_members,
            f"PUT {one}": lambda user: self.update(user, form),
            f"POST {one}/comments/files": lambda user: self.ticket(user, form),
            "GET /files/([0-9]+)/download": lambda n: (302, b"", {"Location": f"{self.store}/{n}"}),
            "GET /api/v1/files/([0-9]+)/create_success": lambda number: (200, {"id": number}),
        }
        for pattern, route in routes.items():
            if found := re.fullmatch(pattern, f"{request.method} {request.path}"):
                return route(*map(int, found.groups()))
        return 404, {"errors": [{"message": "The specified resource does not exist."}]}

    def late_policy(self):
        if self.late_deduction is None:
            return 404, {"errors": [{"message": "The specified resource does not exist."}]}
        policy = {"late_submission_deduction": self.late_deduction}
        policy["late_submission_deduction_enabled"] = bool(self.late_deduction)
        return 200, {"late_policy": policy}

    def one_row(self, user, query):
        return (200, self.shown(self.rows[user], query)) if user in self.rows else (404, {})

    def group_members(self, user):
        return 200, [{"id": str(member), "name": "A Student"} for member in self.members(user)]

    def shown(self, row, query):
        absent = {"user", "group", "submission_comments"} - set(query.get("include[]", []))
        if self.settings["anonymous_grading"]:
            absent.add("user")
        return {key: value for key, value in row.items() if key not in absent}

    def page(self, query):
        size = min(int(query.get("per_page", [10])[0]), self.max_page)
        start = int(query.get("page", ["bookmark:0"])[0].removeprefix("bookmark:"))
        listed = [row for user, row in self.rows.items() if user not in self.inactive]
        rows = [self.shown(row, query) for row in listed[start : start + size]]
        links = {"current": start} | ({"next": start + size} if start + size < len(listed) else {})
        link = ",".join(
            f"<{self.site}{ASSIGNMENT}/submissions?"
            f'{urlencode(query | {"page": f"bookmark:{at}"}, doseq=True)}>; rel="{relation}"'
            for relation, at in links.items()
        )
        return 200, rows, {"Link": link}

    def update(self, user, form):
        if not self.settings["published"] or self.settings["moderated_grading"]:
            return 401, {"status": "unauthorized"}
        reached = [user]
        if "submission[posted_grade]" in form:
            if not self.settings["grade_group_students_individually"]:
                reached = self.members(user)
            if (score := self.score_for(form)) is not None:
                for member in reached:
                    self.grade(member, score)
        if "comment[text_comment]" in form:
            files = [{"id": int(number)} for number in form.get("comment[file_ids][]", [])]
            attempt = int(form.get("comment[attempt]", [1])[0])
            # An older Canvas gives the comment of a joint call to the member with the lowest id.
            readers = self.members(user) if "comment[group_comment]" in form else [min(reached)]
            for member in readers:
                self.comment(member, form["comment[text_comment]"][0], files, attempt=attempt)
        answer = self.shown(self.rows[user], {"include[]": ["submission_comments"]})
        return 200, answer | {"all_submissions": [{"user_id": member} for member in reached]}

    def score_for(self, form):
        given, kind = float(form["submission[posted_grade]"][0]), self.settings["grading_type"]
        if kind in ("pass_fail", "not_graded"):
            return None
        if kind == "gpa_scale" and given in range(5) and "prefer_points_over_scheme" not in form:
            return self.settings["points_possible"] * given / 4
        return given

    def ticket(self, user, form):
        parameters = {"key": f"{user}/{form['name'][0]}", "size": form["size"][0]}
        return 200, {"upload_url": f"{self.store}/upload", "upload_params": parameters}

    def answer_as_store(self, request):
        if "Authorization" in request.headers:
            return 400, b"Only one auth mechanism allowed"
        if request.method == "GET":
            return 200, self.files[int(request.path[1:])][1]
        head = f"Content-Type: {request.headers['Content-Type']}\r\n\r\n".encode()
        parts = {
            part.get_param("name", header="Content-Disposition"): part.get_payload(decode=True)
            for part in message_from_bytes(head + request.body).get_payload()
        }
        if list(parts) != ["key", "size", "file"] or int(parts["size"]) != len(parts["file"]):
            return 400, b"The upload does not match its parameters"
        file = self.store_file(parts["key"].decode().partition("/")[2], parts["file"])
        return 303, b"", {"Location": f"{self.site}/api/v1/files/{file['id']}/create_success"}
