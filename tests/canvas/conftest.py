from contextlib import closing
from types import SimpleNamespace

import pytest

from autograder.canvas import client
from autograder.canvas.api import Api
from tests.fake_canvas import FakeCanvas


@pytest.fixture
def canvas():
    with FakeCanvas() as canvas:
        yield canvas


@pytest.fixture
def waits(monkeypatch):
    waits = []
    monkeypatch.setattr(client, "time", SimpleNamespace(sleep=waits.append))
    return waits


@pytest.fixture
def api(canvas, waits, monkeypatch):
    monkeypatch.setenv("CANVAS_TOKEN", canvas.token)
    with closing(Api(canvas.address)) as api:
        yield api
