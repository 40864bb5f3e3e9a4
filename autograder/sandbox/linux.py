"""The layers that Linux offers. Each one works without the others."""

import ctypes
import errno
import os
import pwd
import resource
import signal
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import cache
from pathlib import Path

import landlockpy
import seccompy
from landlockpy import AccessFS, Ruleset, Scope
from seccompy import ArgCmp, CmpOp

from autograder.sandbox.job import MAX_PROCESSES, MAX_SCRATCH_BYTES, Job, Layers

PR_SET_PDEATHSIG, PR_SET_CHILD_SUBREAPER, PR_SET_NO_NEW_PRIVS = 1, 36, 38
prctl = ctypes.CDLL(None).prctl

# The range that systemd keeps for users that exist only while a process runs.
PASSING_USERS = range(61184, 65520)

SYSTEM = [
    *("/usr/lib", "/usr/lib64", "/usr/bin", "/lib", "/lib64", "/bin", "/nix/store"),
    *("/etc/ld.so.cache", "/etc/localtime", "/usr/share/zoneinfo", "/dev/urandom", "/dev/zero"),
]
READ = AccessFS.READ_FILE | AccessFS.EXECUTE
WRITE = AccessFS.READ_FILE | AccessFS.WRITE_FILE | AccessFS.TRUNCATE
MAKE_FILES = AccessFS.MAKE_REG | AccessFS.REMOVE_FILE
MAKE_FOLDERS = AccessFS.MAKE_DIR | AccessFS.REMOVE_DIR | AccessFS.REFER | AccessFS.READ_DIR

FORBIDDEN_CALLS = ["socket", "io_uring_setup", "ptrace", "process_vm_writev", "truncate"]
# Landlock cannot stop these. They are skipped, not refused, since shutil.copy makes them.
SKIPPED_CALLS = [
    *("chmod", "fchmod", "fchmodat", "fchmodat2", "chown", "fchown", "lchown", "fchownat"),
    *("utime", "utimes", "futimesat", "utimensat", "setxattr", "lsetxattr", "fsetxattr"),
]
SIGNAL_CALLS = ["kill", "tkill", "tgkill", "rt_sigqueueinfo", "rt_tgsigqueueinfo", "pidfd_open"]


def set_up(wanted: Collection[str]) -> Layers:
    # Orphans then become the warden's children, so none escapes by forking twice.
    prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    has_landlock = "landlock" in wanted and works(lambda: Ruleset().restrict())
    return Layers(
        limits="limits" in wanted,
        user="user" in wanted and os.geteuid() == 0 and works(become_nobody),
        landlock=landlockpy.abi_version() if has_landlock else 0,
        seccomp="seccomp" in wanted and works(lambda: filter_calls(False, [])),
    )


def works(layer: Callable[[], None]) -> bool:
    """Containers forbid some of these even to root, so each is tried in a child."""
    pid = os.fork()
    if pid == 0:
        try:
            layer()
            os._exit(0)
        finally:
            os._exit(1)
    return os.waitpid(pid, 0)[1] == 0


def prepare(job: Job, layers: Layers, grader_pid: int) -> Callable[[], None]:
    """Gives what to call in the child, just before it becomes the student's Python."""
    protected = [os.getpid(), grader_pid]
    if layers.user:
        hand_over(job)

    def confine() -> None:
        if layers.limits:
            set_limits(job, layers.user)
        rules = file_rules(job) if layers.landlock else None
        if layers.user:
            become_nobody()
        prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)
        prctl(PR_SET_PDEATHSIG, signal.SIGKILL, 0, 0, 0)
        if rules:
            rules.restrict()
        if layers.seccomp:
            filter_calls(job.has_workers, protected)

    return confine


@cache
def nobody() -> int:
    """One for each warden, so that classmates who run side by side are strangers."""
    taken = {account.pw_uid for account in pwd.getpwall()}
    free = [uid for uid in PASSING_USERS if uid not in taken]
    return free[os.getpid() % len(free)]


def become_nobody() -> None:
    uid = nobody()
    os.setgroups([])
    os.setgid(uid)
    os.setuid(uid)


def hand_over(job: Job) -> None:
    os.chown(job.scratch, 0, nobody())
    os.chmod(job.scratch, 0o750)
    for path in [Path(job.writable), *Path(job.writable).rglob("*")]:
        os.chown(path, nobody(), nobody(), follow_symlinks=False)


def set_limits(job: Job, own_user: bool) -> None:
    # The kernel counts all of a user's threads, which may be every thread there is.
    running = 0
    with suppress(OSError, IndexError):
        running = int(Path("/proc/loadavg").read_text().split()[3].split("/")[1])
    limits = {
        # A little above the warden's own limit, since not all that is reserved gets used.
        resource.RLIMIT_DATA: int(job.memory_bytes * 1.1),
        resource.RLIMIT_FSIZE: MAX_SCRATCH_BYTES,
        resource.RLIMIT_NPROC: 2 * MAX_PROCESSES + (0 if own_user else running),
        resource.RLIMIT_CORE: 0,
    }
    for limit, value in limits.items():
        with suppress(ValueError):  # it is lower already
            resource.setrlimit(limit, (value, value))
    with suppress(OSError):  # if the machine runs out of memory, this process goes first
        Path("/proc/self/oom_score_adj").write_text("1000")


def file_rules(job: Job) -> Ruleset:
    rules = Ruleset(scoped=Scope.SIGNAL | Scope.ABSTRACT_UNIX_SOCKET)
    secrets = [Path(path) for path in job.secret]
    for path in (*SYSTEM, *job.readable, job.scratch):
        allow_reading(rules, Path(path).resolve(), secrets)
    rules.allow_path(job.writable, WRITE | MAKE_FILES | MAKE_FOLDERS)
    rules.allow_path(os.devnull, WRITE)
    if job.has_workers and os.path.isdir("/dev/shm"):
        rules.allow_path("/dev/shm", WRITE | MAKE_FILES)
    return rules


def allow_reading(rules: Ruleset, path: Path, secrets: list[Path]) -> None:
    """Landlock has no exceptions, so a folder with a secret in it is allowed piece by piece."""
    if path in secrets or not path.exists():
        return
    if any(secret.is_relative_to(path) for secret in secrets):
        rules.allow_path(path, AccessFS.READ_DIR)
        for child in path.iterdir():
            if not child.is_symlink():
                allow_reading(rules, child, secrets)
    else:
        rules.allow_path(path, READ | AccessFS.READ_DIR if path.is_dir() else READ)


def filter_calls(has_workers: bool, protected: list[int]) -> None:
    calls = seccompy.Filter()

    def answer(names: list[str], error: int, *conditions: ArgCmp) -> None:
        for name in names:
            with suppress(ValueError):  # this processor has no such call
                calls.errno(name, error, args=conditions)

    answer(FORBIDDEN_CALLS, errno.EACCES)
    answer(SKIPPED_CALLS, 0)
    answer(["prlimit64"], errno.EPERM, ArgCmp(0, CmpOp.NE, 0))
    if has_workers:
        negative = 1 << 31  # a negative id means a whole group
        answer(SIGNAL_CALLS, errno.EPERM, ArgCmp(0, CmpOp.MASKED_EQ, negative, negative))
        for pid in protected:
            answer(SIGNAL_CALLS, errno.EPERM, ArgCmp(0, CmpOp.MASKED_EQ, pid, 0xFFFFFFFF))
    else:
        answer(SIGNAL_CALLS, errno.EPERM, ArgCmp(0, CmpOp.NE, os.getpid()))
    calls.load()
