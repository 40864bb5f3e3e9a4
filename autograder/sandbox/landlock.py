"""The `landlock` layer: which files a child may read and change.

The binding is landlockpy, which knows ABIs up to 11 and leaves out what the kernel lacks.
`landlock` has only development releases and only file rules, and `py-landlock` knows fewer ABIs.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import landlockpy
from landlockpy import AccessFS, Ruleset, Scope

from autograder.sandbox.job import Job

SYSTEM = [
    *("/usr/lib", "/usr/lib64", "/usr/bin", "/lib", "/lib64", "/bin", "/nix/store"),
    *("/etc/ld.so.cache", "/etc/localtime", "/usr/share/zoneinfo", "/dev/urandom", "/dev/zero"),
]
READ_FILE = AccessFS.READ_FILE | AccessFS.EXECUTE
READ_FOLDER = READ_FILE | AccessFS.READ_DIR
WRITE = AccessFS.READ_FILE | AccessFS.WRITE_FILE | AccessFS.TRUNCATE
MAKE_FILES = WRITE | AccessFS.MAKE_REG | AccessFS.REMOVE_FILE
MAKE_ALL = MAKE_FILES | AccessFS.MAKE_DIR | AccessFS.REMOVE_DIR | AccessFS.REFER | AccessFS.READ_DIR
SCOPE = Scope.SIGNAL | Scope.ABSTRACT_UNIX_SOCKET


class FileRules:
    """Landlock's rules for files. They are made once in the server, and applied in each child."""

    def __init__(self) -> None:
        self.version = 0
        with suppress(OSError):  # a container may refuse even the question
            self.version = landlockpy.abi_version()
        self.system = {os.path.realpath(path) for path in SYSTEM if os.path.exists(path)}

    def try_out(self) -> None:
        """Forbids this process every file, to find out whether Landlock works here."""
        Ruleset(scoped=SCOPE).restrict()

    @contextmanager
    def applied_after(self, job: Job) -> Iterator[None]:
        """Opens the job's paths now, and forbids all others when the block ends."""
        with Ruleset(scoped=SCOPE) as rules:
            secrets = [os.path.realpath(path) for path in job.secret]
            for path in (*self.system, *map(os.path.realpath, (*job.readable, job.scratch))):
                _allow_reading(rules, path, secrets)
            rules.allow_path(job.writable, MAKE_ALL)
            rules.allow_path(os.devnull, WRITE)
            if job.has_workers and os.path.isdir("/dev/shm"):
                rules.allow_path("/dev/shm", MAKE_FILES)
            yield
            rules.restrict()


def _allow_reading(rules: Ruleset, path: str, secrets: list[str]) -> None:
    """Allows a path to be read, apart from the secrets in it.

    Landlock has no exceptions, so a folder with a secret in it is allowed piece by piece.
    """
    if path in secrets:
        return
    if any(secret.startswith(os.path.join(path, "")) for secret in secrets):
        rules.allow_path(path, AccessFS.READ_DIR)
        for entry in list(os.scandir(path)):
            if not entry.is_symlink():
                _allow_reading(rules, entry.path, secrets)
    else:
        with suppress(FileNotFoundError):
            rules.allow_path(path, READ_FOLDER if os.path.isdir(path) else READ_FILE)
