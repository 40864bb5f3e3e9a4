"""Sets up the public checks for pytest. You do not need to read or change this file."""

import os
import sys

if sys.version_info < (3, 10):  # noqa: UP036
    sys.exit("These checks need Python 3.10 or later. Run  python check.py  for help.")

checker = os.path.join(os.path.dirname(os.path.realpath(__file__)), "_checker")
sys.path[:0] = [checker, os.path.join(checker, "packages")]
# A plugin may have imported a version of these that is too old for the checks.
for name in list(sys.modules):
    if name.partition(".")[0] in ("attr", "attrs", "typing_extensions"):
        del sys.modules[name]

pytest_plugins = ["autograder.kit.pytest_plugin"]
