"""Sets up the public checks for pytest. You do not need to read or change this file."""

import os
import sys

if sys.version_info < (3, 10):  # noqa: UP036
    sys.exit("These checks need Python 3.10 or later. Run  python check.py  for help.")

sys.path.insert(0, os.path.join(os.path.dirname(os.path.abspath(__file__)), "_checker"))
from autograder.kit.install import install

install()
pytest_plugins = ["autograder.kit.pytest_plugin"]
