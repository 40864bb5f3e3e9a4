"""Listens on loopback, and answers only those who have the link."""

import logging
import secrets
import time
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from waitress.server import create_server
from werkzeug.utils import redirect
from werkzeug.wrappers import Response

from autograder.errors import GraderError
from autograder.gradebook.store import Store
from autograder.marking.app import make_app
from autograder.marking.fixes import Fixes
from autograder.marking.follower import Follower
from autograder.marking.queue import Queue

if TYPE_CHECKING:
    from _typeshed.wsgi import StartResponse, WSGIApplication, WSGIEnvironment

HOST = "127.0.0.1"
MAX_REQUEST_BYTES = 8_000_000
INVITATION_SECONDS = 60
NO_TOKEN = "Open the link that `make mark` printed. It is a new one after each start.\n"


class _Invitation:
    """A path that leads to the page once, within a minute of the start.

    A browser is started with it, since other users can read a command's arguments.
    """

    def __init__(self) -> None:
        self.secret = secrets.token_urlsafe(24)
        self.deadlines = [time.monotonic() + INVITATION_SECONDS]

    def accepts(self, given: str) -> bool:
        """Whether `given` is the secret, unused and in time. A match uses the secret up."""
        if not secrets.compare_digest(given.encode(), self.secret.encode()):
            return False
        try:
            return time.monotonic() < self.deadlines.pop()  # only one thread can pop it
        except IndexError:
            return False


class PageServer:
    """Serves the marking page for one output folder."""

    def __init__(self, store: Store, port: int = 0) -> None:
        queue, token = Queue(store), secrets.token_urlsafe(24)
        queue.renew()
        self.fixes, invitation = Fixes(store), _Invitation()
        # It would warn whenever a request waits for a thread.
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        try:
            server: Any = create_server(
                _behind_token(make_app(queue, self.fixes), token, invitation),
                host=HOST,
                port=port,
                threads=8,
                max_request_body_size=MAX_REQUEST_BYTES,
            )
        except OSError as error:
            raise GraderError(f"Port {port} cannot be used ({error}). Give another.") from None
        self.waitress = server
        self.address = f"http://{HOST}:{server.effective_port}/{token}/"
        self.address_for_once = f"http://{HOST}:{server.effective_port}/{invitation.secret}"
        self.follower = Follower(queue)

    def run(self) -> None:
        """Serves until Ctrl-C."""
        self.waitress.run()

    def close(self) -> None:
        """Ends any trial of a fix, and leaves the class's files up to date."""
        self.waitress.close()
        self.fixes.close()
        self.follower.close()


def _behind_token(app: "WSGIApplication", token: str, invitation: _Invitation) -> "WSGIApplication":
    """Wraps the app so that it answers only paths that start with the token.

    The token is not in a cookie, which would also go to other servers on this machine.
    """

    def guarded(environ: "WSGIEnvironment", respond: "StartResponse") -> Iterable[bytes]:
        given, slash, rest = environ["PATH_INFO"][1:].partition("/")
        # Another site could point a name of its own at this address.
        is_local = environ.get("HTTP_HOST", "").partition(":")[0] in (HOST, "localhost")
        if is_local and invitation.accepts(given):
            return redirect(f"/{token}/")(environ, respond)
        if not (is_local and secrets.compare_digest(given.encode(), token.encode())):
            return Response(NO_TOKEN, 403)(environ, respond)
        return app(environ | {"SCRIPT_NAME": f"/{token}", "PATH_INFO": slash + rest}, respond)

    return guarded
