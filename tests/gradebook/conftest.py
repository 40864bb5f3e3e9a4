import pytest

from tests.gradebook.classroom import Classroom


@pytest.fixture
def room(tmp_path, monkeypatch, capsys):
    return Classroom(tmp_path, monkeypatch, capsys)
