"""The `seccomp` layer: the system calls that a child may not make.

libseccomp compiles the filter, and also refuses calls in the numbering of x32 and i386. The binding
is pyseccomp, one file of ctypes whose library gets the system's updates. The official binding comes
only with the system's Python, and seccompy's own compiler does not check for x32.
"""

import errno
import fcntl
import os
import socket
from collections.abc import Iterable

import pyseccomp
from pyseccomp import MASKED_EQ, NE, Arg

FORBIDDEN = ["socket", "connect", "ptrace", "process_vm_readv", "process_vm_writev", "truncate"]
# A filter cannot see what these are asked to do. Libraries fall back on the older calls.
ABSENT = ["io_uring_setup", "openat2", "pidfd_send_signal"]
# Landlock cannot stop these. They are skipped, not refused, since shutil.copy makes them.
SKIPPED = [
    *("chmod", "fchmod", "fchmodat", "chown", "fchown", "lchown", "fchownat"),
    *("utime", "utimes", "futimesat", "utimensat"),
    *("setxattr", "lsetxattr", "fsetxattr", "removexattr", "lremovexattr", "fremovexattr"),
]
# fchmodat2, setxattrat, removexattrat and file_setattr: newer than Ubuntu 22.04's libseccomp.
SKIPPED_NUMBERS = [452, 463, 466, 469]
SIGNALS = ["kill", "tkill", "tgkill", "rt_sigqueueinfo", "rt_tgsigqueueinfo", "pidfd_open"]
F_SETOWN_EX = 15
INT = 0xFFFFFFFF  # the kernel ignores the upper half of an int argument


class CallFilter:
    """The filter of system calls. It is made in the server, and loaded in each child."""

    def __init__(self) -> None:
        self.filter = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
        # A call in the numbering of x32 or i386 would get past every rule.
        self.filter.set_attr(pyseccomp.Attr.ACT_BADARCH, pyseccomp.ERRNO(errno.EACCES))
        self.answer(FORBIDDEN, errno.EACCES)
        self.answer(ABSENT, errno.ENOSYS)
        self.answer([*SKIPPED, *SKIPPED_NUMBERS], 0)
        self.answer(["socketpair"], errno.EACCES, Arg(1, MASKED_EQ, 0xE, socket.SOCK_DGRAM))
        self.answer(["prlimit64"], errno.EPERM, Arg(0, NE, 0))
        for command in (fcntl.F_SETOWN, F_SETOWN_EX):  # these have the kernel send a signal
            self.answer(["fcntl"], errno.EPERM, Arg(1, MASKED_EQ, INT, command))
        # Before its ABI 3, Landlock lets O_TRUNC empty a file that is not opened for writing.
        for mode in (os.O_RDONLY, os.O_ACCMODE):
            for call, place in (("open", 1), ("openat", 2)):
                empties = Arg(place, MASKED_EQ, os.O_ACCMODE | os.O_TRUNC, mode | os.O_TRUNC)
                self.answer([call], errno.EACCES, empties)

    def load(self, has_workers: bool, protected: list[int]) -> None:
        """Puts the filter in force. Only a program with workers may signal other processes."""
        if has_workers:
            negative = 1 << 31  # a negative id means a whole group
            self.answer(SIGNALS, errno.EPERM, Arg(0, MASKED_EQ, negative, negative))
            for pid in protected:
                self.answer(SIGNALS, errno.EPERM, Arg(0, MASKED_EQ, INT, pid))
        else:
            self.answer(SIGNALS, errno.EPERM, Arg(0, NE, os.getpid()))
        self.filter.load()

    def answer(self, calls: Iterable[str | int], error: int, *conditions: Arg) -> None:
        """Makes these calls return this error number, and do nothing, when the conditions hold."""
        # libseccomp leaves out a call that this processor does not have.
        for call in calls:
            self.filter.add_rule(pyseccomp.ERRNO(error), call, *conditions)
