"""Speaks HTTP as Canvas wants it: the token, paging, throttling and file stores."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any
from urllib.parse import urljoin

import requests
from urllib3.util import parse_url

from autograder.errors import GraderError
from autograder.text import one_line

LOOPBACK = ("localhost", "127.0.0.1", "[::1]")
TIMEOUT_SECONDS = (15, 120)
# The pauses before each new try.
WAIT_SECONDS = (1, 2, 4, 8, 16, 32)
MAX_WAIT_SECONDS = 120
MAX_REDIRECTS = 10


class CallFailed(GraderError):
    """One call failed, and others may still work. A status of 0 means no answer."""

    def __init__(self, message: str, status: int = 0) -> None:
        super().__init__(message)
        self.status = status


def origin(url: str) -> tuple[str, str, int]:
    """Returns an address's scheme, host and port, as the library that connects reads them."""
    try:
        parts = parse_url(url)
    except ValueError:
        return "", "", 0
    default_port = 443 if parts.scheme == "https" else 80
    return parts.scheme or "", parts.host or "", parts.port or default_port


class Client:
    """Makes HTTP calls, and sends the token to `site` and nowhere else."""

    def __init__(self, site: str, token: str) -> None:
        self.site = site
        self.token = token
        self.session = requests.Session()

    def close(self) -> None:
        self.session.close()

    def get(self, path: str, **query: Any) -> Any:
        """Returns the JSON at a path of the site."""
        return _json_of(self._get_following_redirects(self.site + path, params=query))

    def pages(self, path: str, **query: Any) -> Iterator[Any]:
        """Yields every row of a list that comes in pages."""
        response = self._get_following_redirects(
            self.site + path, params={"per_page": 100, **query}
        )
        seen = set()
        while True:
            yield from _json_of(response)
            if "next" not in response.links:
                return
            url = urljoin(response.url, response.links["next"]["url"])
            if origin(url) != origin(self.site):
                raise GraderError(
                    f"Canvas's next page is on another site, {origin(url)[1]}, which does not get "
                    "your token. If that is your Canvas, use it in the assignment's address."
                )
            if url in seen:
                raise GraderError("Canvas's pages go round in a circle.")
            seen.add(url)
            response = self._get_following_redirects(url)

    def put(self, path: str, form: dict[str, str]) -> Any:
        """Sends a PUT. It is not repeated after a failure, since Canvas may have acted on it."""
        return _json_of(self._send("PUT", self.site + path, data=form))

    def upload(self, path: str, name: str, content: bytes) -> int:
        """Stores a file by Canvas's three steps, and returns the file's id."""
        form = {"name": name, "size": len(content)}
        ticket = _json_of(self._send("POST", self.site + path, data=form))
        response = self._send(
            "POST",
            ticket["upload_url"],
            with_token=False,
            data=ticket["upload_params"],
            files={"file": (name, content)},
        )
        if response.is_redirect or not response.content:
            response = self._get_following_redirects(
                urljoin(response.url, response.headers["Location"])
            )
        return int(_json_of(response)["id"])

    def download(self, url: str, file: IO[bytes], max_bytes: int) -> None:
        """Copies what is at the address into the file."""
        with (
            self._get_following_redirects(url, stream=True) as response,
            _connection_errors(response.url),
        ):
            for chunk in response.iter_content(1 << 16):
                file.write(chunk)
                if file.tell() > max_bytes:
                    raise CallFailed("It is larger than Canvas said.", response.status_code)

    def _get_following_redirects(self, url: str, **options: Any) -> requests.Response:
        """Sends a GET and follows redirects here, so that each address is judged for the token."""
        for _ in range(MAX_REDIRECTS):
            response = self._send("GET", url, **options)
            if not response.is_redirect:
                return response
            response.close()
            url = urljoin(response.url, response.headers["Location"])
            options.pop("params", None)
        raise CallFailed("Canvas redirects without end.", response.status_code)

    def _send(
        self, method: str, url: str, with_token: bool = True, **options: Any
    ) -> requests.Response:
        """Makes one call, and repeats it while it is throttled. A failed GET is repeated too."""
        scheme, host, _ = origin(url)
        if scheme != "https" and not (host in LOOPBACK and origin(self.site)[1] in LOOPBACK):
            raise CallFailed(f"Canvas named an address that is not HTTPS, on {one_line(host)}.")

        def authorise(request: requests.PreparedRequest) -> requests.PreparedRequest:
            if with_token and origin(request.url or "") == origin(self.site):
                request.headers["Authorization"] = f"Bearer {self.token}"
            return request

        # With `auth` set, requests does not put a password from ~/.netrc in the token's place.
        options |= {"auth": authorise, "allow_redirects": False, "timeout": TIMEOUT_SECONDS}
        waits = iter(WAIT_SECONDS)
        tries_after_failure = 2 if method == "GET" else 0
        while True:
            retry_after = ""
            try:
                with _connection_errors(url):
                    response = self.session.request(method, url, **options)
                    if response.ok:
                        return response
                    if not _is_throttled(response):
                        raise self._error_for(response)
                retry_after = response.headers.get("Retry-After", "")
            except CallFailed as failure:
                if 0 < failure.status < 500 or not tries_after_failure:
                    raise
                tries_after_failure -= 1
            wait = next(waits, None)
            if wait is None:
                raise GraderError("Canvas keeps saying that it is too busy. Try again later.")
            time.sleep(min(int(retry_after), MAX_WAIT_SECONDS) if retry_after.isdecimal() else wait)

    def _error_for(self, response: requests.Response) -> GraderError:
        """Returns the error for an answer that refuses a call. It never quotes the token."""
        status = response.status_code
        had_token = "Authorization" in response.request.headers
        if status == 401 and had_token and "WWW-Authenticate" in response.headers:
            return GraderError(
                "Canvas does not accept the token. Make a new one under Account > Settings."
            )
        is_json = "json" in response.headers.get("Content-Type", "")
        said = (response.text if is_json else response.reason or "").replace(self.token, "...")
        return CallFailed(f"{origin(response.url)[1]} answered {status}: {one_line(said)}", status)


def _is_throttled(response: requests.Response) -> bool:
    """Whether Canvas refused the call only because it has had too many."""
    status = response.status_code
    return status == 429 or (status == 403 and "Rate Limit Exceeded" in response.text)


@contextmanager
def _connection_errors(url: str) -> Iterator[None]:
    """Turns a failed connection into CallFailed, naming only the host.

    The library's own message holds the whole address, and a file's address is a secret.
    """
    try:
        yield
    except requests.RequestException as error:
        host = one_line(origin(url)[1])
        raise CallFailed(f"The connection to {host} failed ({type(error).__name__}).") from None


def _json_of(response: requests.Response) -> Any:
    """Returns an answer's JSON, or raises CallFailed if the answer has none."""
    try:
        if not response.is_redirect:
            return response.json()
    except ValueError:
        pass
    raise CallFailed(
        f"{origin(response.url)[1]} did not answer as Canvas's API does. Check the address.",
        response.status_code,
    )
