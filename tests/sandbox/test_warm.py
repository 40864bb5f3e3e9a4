"""A warm run is the same as a cold one, and nothing passes from one run to the next."""

import os
import sys
from pathlib import Path

import psutil
import pytest

from autograder.errors import GraderError
from autograder.sandbox.sandbox import wanted_layers
from tests.support import wait_until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux has warm runs")

IS_WARM = "import sys; print('-c' not in sys.orig_argv)"
PROGRAMS = [
    "print('é'); import sys; print('warning', file=sys.stderr); sys.exit(3)",
    "import sys; sys.exit('a message')",
    "import sys; sys.exit(256 + 7)",
    "import os; print('lost'); os._exit(4)",
    "import sys; print('closed'); sys.stdout.close()",
    "import atexit; atexit.register(print, 'at exit')",
    "import threading; threading.Timer(0.05, print, ['late']).start()",
    "class Noisy:\n    def __del__(self, print=print): print('deleted')\nkept = Noisy()",
    "def lines():\n    try: yield\n    finally: print('finished')\nkept = lines(); next(kept)",
    "file = open('table.csv', 'w'); file.write('never closed')",
    "import io, sys; sys.stdout = io.TextIOWrapper(sys.stdout.buffer); print('wrapped')",
    "import sys; print(repr(sys.stdin.read()), sys.stdout.encoding, sys.stdout.line_buffering)",
    "import sys; print(sys.flags, sys.path[1:], sys.argv[0], sys.dont_write_bytecode)",
    "import os; print(sorted(os.environ), os.environ['HOME'] == os.getcwd())",
    "print(hash('good'), list({'good', 'bad', 'none'}))",
    "import signal; print([signal.getsignal(n) for n in signal.valid_signals()])",
    "import os; print([os.open(os.devnull, 0) for _ in range(20)])",
    "def down(n):\n    try: return down(n + 1)\n    except RecursionError: return n\n"
    "print(down(0))",
    "import ctypes, datetime, decimal, pathlib, random, socket, subprocess, threading\n"
    "print(threading.current_thread().name, datetime.date(2020, 1, 2), ctypes.c_int(1))",
    "import sys; print([m for m in sys.modules if m.startswith(('autogr', 'psutil', 'pathl'))])",
]


def test_programs_cannot_tell_warm_from_cold(box_with):
    warm, cold = box_with(), box_with(warm=False)
    assert (warm.printed(IS_WARM), cold.printed(IS_WARM)) == ("True", "False")

    def all_that_happened(box, code):
        outcome = box.run(code)
        files = {path.name: path.read_text() for path in box.home.iterdir()}
        return outcome.stdout, outcome.stderr, outcome.exit_code, outcome.stopped, files

    for code in PROGRAMS:
        assert "Traceback" not in (expected := all_that_happened(cold, code))[1]
        assert all_that_happened(warm, code) == expected, code


@pytest.mark.parametrize("name", ["string", "random", "shutil"])
def test_a_students_module_wins_over_a_standard_one(box, name):
    assert box.printed(f"import {name}; print({name}.mine)", {f"{name}.py": "mine = 1"}) == "1"


def test_nothing_is_left_for_the_next_run(box):
    change = "import builtins, json, os; json.left = builtins.left = os.environ['LEFT'] = 'x'\n"
    box.printed(change + "import helper; os.umask(0o777)", {"helper.py": "value = 1"})
    look = """
import builtins, helper, json, os
print(hasattr(json, 'left'), hasattr(builtins, 'left'), 'LEFT' in os.environ, helper.value)
print(os.umask(0) == 0o777, 'PYTEST_CURRENT_TEST' in os.environ)
"""
    assert box.printed(look, {"helper.py": "value = 2"}) == "False False False 2\nFalse False"
    assert "ModuleNotFoundError" in box.run("import autograder").stderr
    assert len({box.printed("import random; print(random.random())") for _ in range(3)}) == 3


def test_the_server_never_holds_a_job_or_its_output(box_with):
    box = box_with([])
    secret = os.urandom(8).hex()
    assert box.printed("import os; print(os.environ['SEED'])", environment={"SEED": secret})
    pid = box.sandbox.first.process.pid
    memory = b""
    with open(f"/proc/{pid}/mem", "rb") as file:
        for line in Path(f"/proc/{pid}/maps").read_text().splitlines():
            if line.split()[1].startswith("rw"):
                start, end = (int(address, 16) for address in line.split()[0].split("-"))
                memory += os.pread(file.fileno(), end - start, start)
    assert str(box.entry).encode() in memory
    assert secret.encode() not in memory
    assert str(box.home).encode() not in memory


def test_a_variable_that_python_reads_at_its_start_takes_effect(box):
    code = "print(hash('good'))"
    assert box.printed(code, environment={"PYTHONHASHSEED": "1"}) != box.printed(code)


def test_small_jobs_run_beside_a_slow_one_which_can_be_cancelled(box):
    slow = box.start("import time; open('started', 'w'); time.sleep(60)", seconds=60)
    wait_until((box.home / "started").exists)
    assert [box.printed(f"print({n})") for n in range(3)] == ["0", "1", "2"]
    processes = psutil.Process(slow.server.process.pid).children(recursive=True)
    slow.cancel()
    assert processes
    assert not any(process.is_running() for process in processes)
    with pytest.raises(GraderError, match="cancelled"):
        slow.wait()


def test_more_jobs_than_the_size_wait_their_turn(box):
    started = [box.start(f"print({n})") for n in range(5)]
    assert len(box.sandbox.servers) == 2
    assert [job.wait().stdout for job in reversed(started)] == [f"{n}\n" for n in range(4, -1, -1)]


def test_a_dead_server_is_an_error_and_is_replaced(box_with):
    box = box_with([])
    with pytest.raises(GraderError, match="ended unexpectedly"):
        box.run("import os, time; os.kill(os.getppid(), 9); time.sleep(60)")
    assert box.printed("print('next')") == "next"


def test_a_misspelt_setting_is_refused(monkeypatch):
    monkeypatch.setenv("AUTOGRADER_WITHOUT", "warm, secomp")
    with pytest.raises(GraderError, match="not secomp"):
        wanted_layers()
