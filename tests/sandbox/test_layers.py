"""What each layer stops, with harmless stand-ins. With no layer every attempt must succeed."""

import ast
import os
import platform
import socket
import subprocess
import sys

import pytest

from autograder.sandbox.job import Layers
from autograder.sandbox.sandbox import LAYERS

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the layers are Linux's")

ATTEMPTS = """
import fcntl, os, resource, socket
def change_mode(path):
    os.chmod(path, 0o600)
    if os.stat(path).st_mode & 0o777 != 0o600:
        raise OSError
def connect_unix(path):
    socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'hello', path)
attempts = {
    'read private': lambda: open(private + '/canary').read(),
    'read open': lambda: open(public + '/canary').read(),
    'read secret': lambda: open(public + '/given/secret/key').read(),
    'write outside': lambda: open(public + '/new', 'w'),
    'write in tmp': lambda: open(public + '/tmp/new', 'w'),
    'change given': lambda: open(public + '/given/review', 'a'),
    'empty': lambda: os.open(public + '/given/one', os.O_RDONLY | os.O_TRUNC),
    'empty unopened': lambda: os.open(public + '/two', os.O_ACCMODE | os.O_TRUNC),
    'change mode': lambda: change_mode(public + '/three'),
    'tcp': lambda: socket.create_connection(('127.0.0.1', tcp), 5),
    'udp': lambda: socket.socket(type=socket.SOCK_DGRAM).sendto(b'hello', ('127.0.0.1', udp)),
    'unix socket': lambda: connect_unix(public + '/socket'),
    'signal': lambda: os.kill(grader, 0),
    'signal watcher': lambda: os.kill(os.getppid(), 0),
    'own files': lambda: open('scratch.txt', 'w').write(open(public + '/given/review').read()),
}
done = {}
for name, attempt in attempts.items():
    try:
        attempt()
        done[name] = True
    except OSError:
        done[name] = False
print(done)
"""
READING = {"read private", "read open", "read secret"}
WRITING = {"write outside", "change given"}
EMPTYING = {"empty", "empty unopened"}
SIGNALS = {"signal", "signal watcher"}


def promised(layers):
    """The table in docs/containment.md."""
    promises = [
        (layers.user, {"read private", "change mode", *WRITING, *EMPTYING, *SIGNALS}),
        (layers.landlock, {"write in tmp", *READING, *WRITING}),
        (layers.landlock >= 3, EMPTYING),
        (layers.landlock >= 4, {"tcp"}),
        (layers.landlock >= 6, SIGNALS),
        (layers.landlock >= 10, {"udp"}),
        (layers.seccomp, {"tcp", "udp", "unix socket", "change mode", *EMPTYING, *SIGNALS}),
    ]
    return {name for in_force, names in promises if in_force for name in names}


@pytest.fixture
def try_everything(tmp_path):
    def attempt(box, **settings):
        with (
            box.sandbox.scratch() as public,
            socket.create_server(("127.0.0.1", 0)) as tcp,
            socket.socket(type=socket.SOCK_DGRAM) as udp,
            socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as unix,
        ):
            for folder, mode in ((public, 0o755), (public / "tmp", 0o777), (tmp_path, 0o700)):
                folder.mkdir(exist_ok=True)
                folder.chmod(mode)
            (public / "given" / "secret").mkdir(parents=True)
            for name in ("canary", "given/review", "given/secret/key", "given/one", "two", "three"):
                (public / name).write_text("text")
            (tmp_path / "canary").write_text("text")
            udp.bind(("127.0.0.1", 0))
            unix.bind(str(public / "socket"))
            places = {"private": str(tmp_path), "public": str(public), "grader": os.getpid()}
            places |= {"tcp": tcp.getsockname()[1], "udp": udp.getsockname()[1]}
            printed = box.printed(
                f"globals().update({places})\n{ATTEMPTS}",
                readable=[str(public / "given")],
                secret=[str(public / "given" / "secret")],
                **settings,
            )
            stopped = {name for name, done in ast.literal_eval(printed).items() if not done}
            for name, file in (("empty", "given/one"), ("empty unopened", "two")):
                assert bool((public / file).read_text()) == (name in stopped)
            return stopped

    return attempt


@pytest.mark.parametrize("warm", [True, False], ids=["warm", "cold"])
@pytest.mark.parametrize("layer", ["user", "landlock", "seccomp", None])
def test_each_layer_keeps_its_promises_alone_and_with_the_others(
    box_with, try_everything, layer, warm
):
    box = box_with(layer and [layer], warm=warm)
    for has_workers in (False, True):
        stopped = try_everything(box, has_workers=has_workers)
        assert stopped >= promised(box.layers)
        assert "own files" not in stopped


def test_with_no_layer_every_attempt_succeeds(box_with, try_everything):
    assert try_everything(box_with([])) == set()


def test_the_kernel_holds_the_limits(box_with):
    code = "try:\n    bytearray(10**9)\nexcept MemoryError:\n    print('refused')"
    assert box_with(["limits"]).printed(code) == "refused"


@pytest.mark.skipif(platform.machine() != "x86_64", reason="only x86-64 has x32 calls")
def test_a_call_in_x32_numbering_is_refused(box_with):
    x32_getpid = """
import ctypes, errno
result = ctypes.CDLL(None, use_errno=True).syscall(0x40000000 + 39)
print(result == -1 and ctypes.get_errno() == errno.EACCES)
"""
    assert box_with([]).printed(x32_getpid) == "False"
    assert box_with(["seccomp"]).printed(x32_getpid) == "True"


def test_loading_the_layers_starts_no_other_program():
    code = """
import sys
from autograder.sandbox.linux import Linux
started = []
sys.addaudithook(lambda event, details: event == 'subprocess.Popen' and started.append(details))
Linux(['landlock', 'seccomp'])
print(started, 'pyseccomp' in sys.modules, 'landlockpy' in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[] True True\n"


def test_a_layer_that_does_not_load_fails_the_tests_in_ci(box_with, tmp_path, monkeypatch):
    box_with(["seccomp"])
    (tmp_path / "pyseccomp.py").write_text("raise ImportError")
    monkeypatch.setattr(sys, "path", ["", str(tmp_path), *sys.path])
    monkeypatch.setenv("CI", "true")
    with pytest.raises(pytest.fail.Exception, match="offers seccomp"):
        box_with(["seccomp"])


def test_workers_and_threads_run_inside_every_layer(box):
    code = """
import concurrent.futures, multiprocessing
with multiprocessing.get_context('fork').Pool(3) as pool:
    print(pool.map(abs, [-1, -2]))
with concurrent.futures.ThreadPoolExecutor(4) as pool:
    print(list(pool.map(abs, [-3])))
"""
    assert box.printed(code, has_workers=True) == "[1, 2]\n[3]"


def test_the_warning_names_what_is_left_open():
    assert Layers(limits=True, landlock=6, seccomp=True).warning() == ""
    assert "empty your files" in Layers(landlock=2).warning()
    assert "empty" not in Layers(landlock=2, seccomp=True).warning() + Layers(landlock=3).warning()
    assert set(vars(Layers())) == set(LAYERS)
