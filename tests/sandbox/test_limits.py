"""A limit measures the program. The machine's own trouble is an error, never an outcome."""

import os
import shutil
import subprocess
import sys

import psutil
import pytest

from autograder.errors import GraderError
from autograder.resources import PACKAGE
from autograder.sandbox.job import MEGABYTE

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="they use Linux's tools")

DAEMON = """
import os, time
ready, tell = os.pipe()
if not os.fork():
    os.setsid()
    if not os.fork():
        print(os.getpid(), flush=True)
        os.write(tell, b'!')
        time.sleep(120)
    os._exit(0)
os.read(ready, 1)
"""
POOL = """
import multiprocessing, time
shared = b'x' * 60_000_000
def work(n):
    global own
    own = b'y' * {own}
    time.sleep(1)
with multiprocessing.get_context('fork').Pool(16) as pool:
    pool.map(work, range(16), 1)
"""


@pytest.mark.parametrize(
    ("code", "stop"),
    [
        ("while True: pass", "timeout"),
        ("import time; time.sleep(60)", "timeout"),
        ("import time\nwhile True: print(flush=True); time.sleep(0.02)", "timeout"),
        ("import os, time; os.close(1); os.close(2); time.sleep(60)", "timeout"),
        ("import os\nwhile True:\n    os.wait() if os.fork() else os._exit(0)", "timeout"),
        ("while True: print('good ' * 1000)", "too-much-output"),
        ("print('x' * 2_000_000)", "too-much-output"),
    ],
)
def test_a_program_is_stopped_at_its_limit(box, code, stop):
    assert box.run(code, seconds=0.3).stopped == stop


@pytest.mark.parametrize(
    ("code", "stop"),
    [
        ("kept = b'x' * 200_000_000", "out-of-memory"),
        ("all(os.fork() for _ in range(140))", "too-many-processes"),
        ("for n in 'ab': open(n, 'w').truncate(300_000_000)", "full-scratch"),
    ],
)
def test_the_watcher_needs_no_layer(box_with, code, stop):
    memory = 100 if stop == "out-of-memory" else 2000
    code = f"import os, time\n{code}\ntime.sleep(60)"
    assert box_with([]).run(code, memory_bytes=memory * MEGABYTE).stopped == stop


def test_a_program_that_runs_out_of_time_can_say_where_it_was(box):
    code = "import faulthandler, signal\nfaulthandler.register(signal.SIGXCPU, chain=True)\n"
    assert "line 3" in box.run(code + "while True: pass", seconds=0.2).stderr


@pytest.mark.parametrize("layers", [[], None], ids=["no layer", "every layer"])
def test_no_process_is_left_behind(box_with, layers):
    assert not psutil.pid_exists(int(box_with(layers).printed(DAEMON)))


@pytest.mark.slow
def test_waiting_for_a_busy_core_is_not_counted(box_with):
    """Each needs a third of its limit. Sharing one core, they need far more by the clock."""
    box = box_with(size=10)
    code = f"""
import os, threading, time
os.sched_setaffinity(0, [{max(os.sched_getaffinity(0))}])
def work():
    while time.process_time() < 0.25: pass
"""
    for job in [box.start("") for _ in range(10)]:  # so that the servers are ready
        job.wait()
    calls = ["work()", "threading.Thread(target=work).start()"] * 5
    outcomes = [job.wait() for job in [box.start(code + call, seconds=0.75) for call in calls]]
    assert {(outcome.stopped, outcome.exit_code) for outcome in outcomes} == {(None, 0)}
    assert max(outcome.wall_seconds for outcome in outcomes) > 0.75


def test_a_kill_by_the_system_is_not_an_outcome(box):
    with pytest.raises(GraderError, match="runs out of memory"):
        box.run("import os; os.kill(os.getpid(), 9)")


def test_pages_that_workers_share_count_once(box):
    limits = {"has_workers": True, "memory_bytes": 300 * MEGABYTE}
    assert box.printed(POOL.format(own=0), **limits) == ""
    assert box.run(POOL.format(own=25_000_000), **limits).stopped == "out-of-memory"


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("setpriv") or os.geteuid() != 0, reason="needs root")
def test_shared_pages_count_once_with_a_containers_capabilities():
    docker = "chown dac_override fowner fsetid kill setgid setuid setpcap sys_chroot mknod"
    kept = ",".join(f"+{name}" for name in docker.split())
    test = f"{__file__}::test_pages_that_workers_share_count_once"
    pytest_ = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", test]
    subprocess.run(["setpriv", f"--bounding-set=-all,{kept}", *pytest_], check=True)


@pytest.mark.parametrize(
    "code",
    [
        "open('log', 'w').write('x' * 5_000_000)",
        "try: open('log', 'w').write('x' * 5_000_000)\nexcept OSError: print('no log')",
        "import tempfile\nwith tempfile.TemporaryFile() as log: log.write(bytes(5_000_000))",
    ],
)
def test_a_full_disk_is_an_error_that_names_it(small_disk, box_with, code):
    box = box_with()
    with pytest.raises(GraderError, match=f"disk that holds {small_disk} is full"):
        box.run(code)
    shutil.rmtree(box.home)
    assert box.printed("print(open('log', 'w').write('fits'))") == "4"


def test_a_disk_too_full_for_the_students_files_is_named(small_disk, box_with):
    with pytest.raises(GraderError, match="is full"), box_with().sandbox.scratch() as folder:
        (folder / "data").write_bytes(bytes(5_000_000))


@pytest.fixture
def alter_sandbox(tmp_path, monkeypatch):
    """The server is another Python, which monkeypatch cannot reach, so it runs an altered copy."""

    def alter(name, old, new):
        copy = shutil.copytree(PACKAGE / "sandbox", tmp_path / "autograder" / "sandbox")
        shutil.copy(PACKAGE / "errors.py", copy.parent)
        (copy.parent / "__init__.py").touch()
        (copy / name).write_text((copy / name).read_text().replace(old, new))
        monkeypatch.setattr("autograder.sandbox.sandbox.__file__", str(copy / "sandbox.py"))

    return alter


def test_a_run_that_is_given_up_with_time_left_is_an_error(box_with, alter_sandbox):
    alter_sandbox("watch.py", "PATIENCE = ", "PATIENCE = 0 * ")
    with pytest.raises(GraderError, match="too busy"):
        box_with().run("while True: pass")


@pytest.mark.parametrize("absent", ["", "psutil"])
def test_the_limits_hold_without_fork(box_with, alter_sandbox, tmp_path, absent):
    """As on macOS and Windows, and in the student kit, which has no compiled package."""
    alter_sandbox("server.py", "CAN_FORK = ", "CAN_FORK = False and ")
    if absent:
        (tmp_path / f"{absent}.py").write_text("raise ImportError")
    box = box_with([])
    assert box.printed("import sys; print('-c' in sys.orig_argv)") == "True"
    assert box.run("import sys; sys.exit(3)").exit_code == 3
    assert box.run("while True: pass", seconds=0.3).stopped == "timeout"
    assert box.run("while True: print('good ' * 1000)").stopped == "too-much-output"
    assert box.printed("import time; time.sleep(0.3)") == ""
