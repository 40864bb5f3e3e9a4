import shutil

import pytest

from tests.kit.laptop import Kit, build


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    return build(tmp_path_factory.mktemp("dist"))


@pytest.fixture(scope="session")
def kit(built, tmp_path_factory):
    folder = tmp_path_factory.mktemp("laptop") / "Mes données 学" / "student kit"
    shutil.unpack_archive(built, folder)
    return Kit(folder)
