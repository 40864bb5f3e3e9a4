"""Defines the routes that the marking page calls. The scripts in static/ are the only callers."""

from dataclasses import dataclass
from io import BytesIO
from typing import Any, TypeVar

from flask import Flask, Response, render_template, request, send_file
from flask.typing import ResponseReturnValue as Reply

from autograder.errors import GraderError
from autograder.feedback.render import escape_for_page, with_code
from autograder.gradebook.basis import Version
from autograder.gradebook.copies import write_up_copy
from autograder.gradebook.manual_file import Typed
from autograder.gradebook.marks import FIX
from autograder.gradebook.rescale import rescale, rescalings
from autograder.marking import marks
from autograder.marking.fixes import Fixes
from autograder.marking.listing import code_of, difference, difference_of
from autograder.marking.marks import MarkChange, Refused, Unseen
from autograder.marking.part import Part, choose_part, chosen_part
from autograder.marking.queue import Queue
from autograder.marking.sharing import sharing
from autograder.marking.student import view_of
from autograder.records import from_json
from autograder.submissions.work import Work
from autograder.text import points

T = TypeVar("T")

POLICY = "Content-Security-Policy"
HEADERS = {
    # A PDF write-up is shown from a blob, whose address does not hold the token.
    POLICY: "default-src 'self'; img-src data:; frame-src 'self' blob:; object-src blob:; "
    "base-uri 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",  # the address holds the token
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
# An instructor's template makes this page, so it may run nothing and fetch nothing.
FEEDBACK_POLICY = (
    "sandbox allow-same-origin; default-src 'none'; style-src 'unsafe-inline'; img-src data:; "
    "frame-ancestors 'self'"
)


@dataclass(frozen=True)
class _EditedFiles:
    """What the page sends to try a fix: the files' texts, and the work that they came from."""

    files: dict[str, str]
    work: Version | None


@dataclass(frozen=True)
class _Adoption:
    """What the page sends to adopt a fix: the trial's id, its deduction, and the rows shown."""

    trial: str
    new: Typed
    seen: list[Typed]


def make_app(queue: Queue, fixes: Fixes) -> Flask:
    """Returns the app with all its routes. It checks no token: server.py does that."""
    app, store = new_app(), queue.store

    def key_of(id_: str) -> str:
        """Returns the key of the student whom the page knows by this id."""
        for student in store.roster.students:
            if student.record == id_:
                return student.key
        raise Refused("This class has no such student.")

    @app.get("/")
    def page() -> Reply:
        with store.locked():
            settings, rubric = store.settings, store.rubric
        values = {"settings": settings, "out": store.out, "chosen": chosen_part(store)}
        return render_template("page.html", rubric=rubric, **values)

    @app.post("/part")
    def remember_part() -> Reply:
        choose_part(store, _request_body(Part))
        return {}

    @app.get("/rescale")
    def marks_to_scale() -> Reply:
        return [str(each) for each in rescalings(store)]

    @app.post("/rescale")
    def scale_marks() -> Reply:
        with store.locked():
            wanted = rescalings(store)
            if list(map(str, wanted)) != _request_body(list[str]):
                raise Refused("The marks have changed since this list. Close it, and look again.")
            rescale(store, wanted)
        return {}

    @app.get("/queue")
    def whole_class() -> Reply:
        return {
            "rows": [entry.as_row() for entry in queue.everyone()],
            "notices": queue.notices,
            "problem": queue.problem,
            "rubric": queue.settings and queue.settings.rubric_digest,
        }

    @app.get("/sharing")
    def who_shares() -> Reply:
        with store.locked():
            return sharing(queue, request.args["mistake"])

    @app.get("/students/<id_>")
    def student(id_: str) -> Reply:
        with store.locked():
            entry = queue.entry(key_of(id_))
            if entry.stamp == request.args.get("known"):
                return {}  # the page has this student as they are
            return view_of(queue, entry)

    @app.get("/students/<id_>/comments")
    def comments(id_: str) -> Reply:
        return queue.comments(request.args["item"], request.args.get("words", ""), except_id=id_)

    @app.get("/students/<id_>/feedback")
    def feedback(id_: str) -> Reply:
        with store.locked():
            key = key_of(id_)
            queue.student(key)  # brings feedback.html up to date
            return (store.folder(key) / "feedback.html").read_bytes(), {POLICY: FEEDBACK_POLICY}

    @app.get("/students/<id_>/write-up")
    def write_up(id_: str) -> Reply:
        work = store.work(key_of(id_)) or Work()
        content, name = BytesIO(work.write_up_bytes), write_up_copy(work.write_up)
        return send_file(content, "application/octet-stream", True, name)

    @app.post("/students/<id_>/marks")
    def save(id_: str) -> Reply:
        with store.locked():
            return {"rows": marks.save(store, key_of(id_), _request_body(MarkChange))}

    @app.get("/students/<id_>/files")
    def files(id_: str) -> Reply:
        with store.locked():
            key = key_of(id_)
            work = store.counted(key).record.version
            return {"files": list(fixes.editable(key).items()), "work": work}

    @app.post("/students/<id_>/trial")
    def try_fix(id_: str) -> Reply:
        key, edited = key_of(id_), _request_body(_EditedFiles)
        trial = fixes.try_fix(key, edited.files, edited.work)
        with store.locked():
            before, after = store.result(key), fixes.result(key, trial)
            changes = difference(code_of(store.work(key) or Work()), code_of(trial.work))
            seen = store.rows(key).get(FIX, [])
        return {
            "id": trial.id,
            "seen": seen,
            "can_adopt": bool(changes) and after.auto_score is not None,
            "before": before.so_far,
            "after": after.so_far,
            "html": render_template("trial.html", before=before, after=after, changes=changes),
        }

    @app.post("/students/<id_>/fix")
    def adopt(id_: str) -> Reply:
        adoption = _request_body(_Adoption)
        fixes.adopt(key_of(id_), adoption.trial, adoption.new, adoption.seen)
        return {}

    return app


def new_app() -> Flask:
    """Returns an app with no routes, but with the templates, headers and error replies."""
    app = Flask(__package__)
    app.jinja_options = {"finalize": escape_for_page, "trim_blocks": True, "lstrip_blocks": True}
    app.jinja_env.filters.update(points=points, difference_of=difference_of, with_code=with_code)

    @app.after_request
    def add_headers(response: Response) -> Response:
        for name, value in HEADERS.items():
            response.headers.setdefault(name, value)
        return response

    @app.errorhandler(GraderError)
    @app.errorhandler(OSError)
    def explain(error: Exception) -> Reply:
        """Turns an error into a reply. The page tries a save again after a 503."""
        reply: dict[str, Any] = {"error": str(error)}
        if isinstance(error, Unseen):
            return reply | {"rows": error.rows}, 409
        return reply, 422 if isinstance(error, Refused) else 503

    return app


def _request_body(shape: type[T]) -> T:
    """Returns the request's JSON as the given type, or refuses the request."""
    try:
        return from_json(request.get_data(), shape)
    except ValueError:
        raise Refused("The request could not be read. Reload the page.") from None
