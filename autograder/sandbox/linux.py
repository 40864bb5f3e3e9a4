"""Starts a child inside the layers that Linux offers. Each one works without the others."""

import ctypes
import ctypes.util
import os
import pwd
import resource
import signal
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, nullcontext, suppress
from functools import cache, partial

from autograder.errors import GraderError
from autograder.sandbox.job import DOES_NOT_START, MAX_PROCESSES, MAX_SCRATCH_BYTES, Job, Layers
from autograder.sandbox.processes import Child
from autograder.sandbox.warm import WarmStart, cold_command

PR_SET_PDEATHSIG, PR_SET_DUMPABLE, PR_SET_CHILD_SUBREAPER, PR_SET_NO_NEW_PRIVS = 1, 4, 36, 38
libc = ctypes.CDLL(None)

# The range that systemd keeps for users that exist only while a process runs.
PASSING_USERS = range(61184, 65520)


class Linux:
    """Finds which of the wanted layers work, and forks children inside them."""

    def __init__(self, wanted: Collection[str]) -> None:
        # The bindings would look for these by starting ldconfig, gcc, ld and objdump.
        vars(ctypes.util)["find_library"] = {"c": None, "seccomp": "libseccomp.so.2"}.get
        self.protected = [os.getpid(), os.getppid()]
        self.uid = _unused_uid() if "user" in wanted and os.geteuid() == 0 else None
        if self.uid and not _layer_works(self.become_user):
            self.uid = None
        landlock = seccomp = 0
        with suppress(ImportError):  # the student kit has no bindings
            if "landlock" in wanted:
                from autograder.sandbox.landlock import FileRules

                self.files = FileRules()
                landlock = self.files.version if _layer_works(self.files.try_out) else 0
        with suppress(ImportError, OSError, AttributeError):  # or libseccomp is absent, or old
            if "seccomp" in wanted:
                from autograder.sandbox.seccomp import CallFilter

                self.calls = CallFilter()
                seccomp = _layer_works(lambda: self.calls.load(False, []))
        self.layers = Layers("limits" in wanted, bool(self.uid), landlock, bool(seccomp))

    def fork(self, job: Job, warm_start: WarmStart | None) -> Child | None:
        """Forks a contained child, and returns it. In a child that starts warm, it returns None."""
        # Orphans then become the watcher's children, so none escapes by forking twice.
        libc.prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
        if self.uid:
            _hand_over(job, self.uid)
        stdout, stderr, failure = os.pipe(), os.pipe(), os.pipe()
        pid = os.fork()
        if pid == 0:
            try:
                os.setsid()
                nothing = os.open(os.devnull, os.O_RDONLY)
                for number, descriptor in enumerate((nothing, stdout[1], stderr[1])):
                    os.dup2(descriptor, number)
                os.chdir(job.working_folder)
                self.confine(job)
                if not warm_start or not warm_start.suits(job):
                    command = cold_command(job)
                    os.execve(command[0], command, job.environment)
                warm_start.enter(job)
            except BaseException as error:
                os.write(failure[1], repr(error).encode())
                os._exit(1)
            for descriptor in (nothing, *stdout, *stderr, *failure):
                os.close(descriptor)
            return None
        for pipe in (stdout, stderr, failure):
            os.close(pipe[1])
        if said := os.read(failure[0], 1000):
            raise GraderError(f"{DOES_NOT_START} {said.decode(errors='replace')}")
        as_owner = partial(_acting_as, self.uid) if self.uid else nullcontext
        return Child(pid, stdout[0], stderr[0], cache(partial(_exit_code, pid)), as_owner)

    def confine(self, job: Job) -> None:
        """Puts this process, the child, inside every layer that works."""
        if self.layers.limits:
            _set_limits(job, self.layers.user)
        with self.files.applied_after(job) if self.layers.landlock else nullcontext():
            if self.uid:
                self.become_user()
        libc.prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)
        libc.prctl(PR_SET_PDEATHSIG, signal.SIGKILL, 0, 0, 0)
        if self.layers.seccomp:
            self.calls.load(job.has_workers, [os.getppid(), *self.protected])

    def become_user(self) -> None:
        """Gives up root for the unprivileged user."""
        assert self.uid
        os.setgroups([])
        os.setgid(self.uid)
        os.setuid(self.uid)
        libc.prctl(PR_SET_DUMPABLE, 1, 0, 0, 0)  # as in a new Python, so its memory can be measured


def _layer_works(layer: Callable[[], None]) -> bool:
    """Whether a layer works, when tried in a child. Containers forbid some even to root."""
    pid = os.fork()
    if pid == 0:
        try:
            layer()
            os._exit(0)
        finally:
            os._exit(1)
    return os.waitpid(pid, 0)[1] == 0


def _exit_code(pid: int) -> int:
    """Waits for a process, but leaves it unreaped, so that its id cannot pass to a stranger."""
    try:
        ended = os.waitid(os.P_PID, pid, os.WEXITED | os.WNOWAIT)
    except ChildProcessError:  # we killed and reaped it before this thread woke
        return -signal.SIGKILL
    assert ended
    return ended.si_status if ended.si_code == os.CLD_EXITED else -ended.si_status


def _unused_uid() -> int:
    """A user id for this server alone, so that classmates' runs cannot touch each other."""
    taken = {account.pw_uid for account in pwd.getpwall()}
    free = [uid for uid in PASSING_USERS if uid not in taken]
    return free[os.getpid() % len(free)]


@contextmanager
def _acting_as(uid: int) -> Iterator[None]:
    """Reads files as this user. In a container, root may not look into the user's processes."""
    group, user = libc.setfsgid(uid), libc.setfsuid(uid)
    try:
        yield
    finally:
        libc.setfsuid(user)
        libc.setfsgid(group)


def _hand_over(job: Job, uid: int) -> None:
    """Makes the unprivileged user the owner of the folder that the job may change."""
    os.chown(job.scratch, 0, uid)
    os.chmod(job.scratch, 0o750)
    os.chown(job.writable, uid, uid)
    for parent, folders, files in os.walk(job.writable):
        for name in (*folders, *files):
            os.chown(f"{parent}/{name}", uid, uid, follow_symlinks=False)


def _set_limits(job: Job, own_user: bool) -> None:
    """Has the kernel limit this process's memory, file sizes and number of processes."""
    limits = {
        # A little above the watcher's own limit, since not all that is reserved gets used.
        resource.RLIMIT_DATA: int(job.memory_bytes * 1.1),
        resource.RLIMIT_FSIZE: MAX_SCRATCH_BYTES,
        # The kernel counts all of a user's threads, which may be every thread there is.
        resource.RLIMIT_NPROC: 2 * MAX_PROCESSES + (0 if own_user else _threads_on_machine()),
        resource.RLIMIT_CORE: 0,
    }
    for limit, value in limits.items():
        with suppress(ValueError):  # it is lower already
            resource.setrlimit(limit, (value, value))
    # If the machine runs out of memory, this process goes first.
    with suppress(OSError), open("/proc/self/oom_score_adj", "wb", buffering=0) as file:
        file.write(b"1000")


def _threads_on_machine() -> int:
    with suppress(OSError, IndexError), open("/proc/loadavg", "rb") as file:
        return int(file.read().split()[3].split(b"/")[1])
    return 0
