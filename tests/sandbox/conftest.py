"""Jobs whose entry runs a piece of code, so that the sandbox is tested apart from the runner."""

import ctypes
import os
import subprocess
import sys
import tempfile
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from autograder.sandbox.job import MEGABYTE, Job
from autograder.sandbox.sandbox import LAYERS, Sandbox

ENTRY = """
import os, sys

def main():
    sys.path[0] = os.getcwd()
    module = sys.modules["__main__"] = type(sys)("__main__")
    with open(sys.argv[2]) as file:
        code = file.read()
    exec(code, vars(module))
"""


class Box:
    def __init__(self, cleanup, layers, size):
        self.cleanup = cleanup
        self.sandbox = cleanup.enter_context(closing(Sandbox(size, layers)))
        self.layers = self.sandbox.layers
        self.entry = cleanup.enter_context(self.sandbox.scratch())
        self.entry.chmod(0o755)
        (self.entry / "_child").mkdir()
        (self.entry / "_child" / "main.py").write_text(ENTRY)

    def start(self, code, files=None, **settings):
        scratch = self.cleanup.enter_context(self.sandbox.scratch())
        self.home = scratch / "home"
        self.home.mkdir()
        (scratch / "code.py").write_text(code)
        for name, text in (files or {}).items():
            (self.home / name).write_text(text)
        limits = {"seconds": 20, "memory_bytes": 500 * MEGABYTE, "output_bytes": MEGABYTE}
        return self.sandbox.start(
            Job(
                entry=str(self.entry),
                arguments=[str(scratch / "code.py")],
                scratch=str(scratch),
                writable=str(self.home),
                working_folder=str(self.home),
                **limits | settings,
            )
        )

    def run(self, code, files=None, **settings):
        return self.start(code, files, **settings).wait()

    def printed(self, code, files=None, **settings):
        outcome = self.run(code, files, **settings)
        assert (outcome.exit_code, outcome.stopped, outcome.stderr) == (0, None, "")
        return outcome.stdout.strip()


def is_offered(layer):
    """Asks the kernel, not the code under test."""
    if sys.platform != "linux":
        return False
    status = Path("/proc/self/status").read_text()
    capabilities = int(status.split("CapEff:")[1].split()[0], 16)
    can_change_user = capabilities & 0b11000000 == 0b11000000
    return {
        "limits": True,
        "user": os.geteuid() == 0 and can_change_user,
        "landlock": ctypes.CDLL(None).syscall(444, None, 0, 1) > 0,
        "seccomp": "Seccomp:" in status,
    }[layer]


@pytest.fixture
def box_with(monkeypatch):
    """Makes a sandbox. Each layer that is named must be in force."""
    with ExitStack() as cleanup:

        def make(layers=None, size=1, warm=True):
            monkeypatch.setenv("AUTOGRADER_WITHOUT", "" if warm else "warm")
            box = Box(cleanup, LAYERS if layers is None else layers, size)
            for layer in layers or ():
                if not getattr(box.layers, layer):
                    if is_offered(layer) and os.environ.get("CI"):
                        pytest.fail(f"This machine offers {layer}, but it did not load.")
                    pytest.skip(f"this machine has no {layer} layer")
            return box

        yield make


@pytest.fixture(scope="session")
def box():
    with ExitStack() as cleanup:
        yield Box(cleanup, LAYERS, 2)


@pytest.fixture
def small_disk(monkeypatch):
    with ExitStack() as cleanup:
        folder = cleanup.enter_context(tempfile.TemporaryDirectory())
        mount = ["mount", "-t", "tmpfs", "-o", "size=4m", "tmpfs", folder]
        if subprocess.run(mount, capture_output=True).returncode:
            pytest.skip("cannot mount a small disk")
        cleanup.callback(subprocess.run, ["umount", "--lazy", folder], check=True)
        monkeypatch.setattr(tempfile, "tempdir", folder)
        yield Path(folder)
