"""Runs the public checks on your work:  python check.py

You do not need to read or change this file.
"""

import sys

# This comes first, and is written so that even a very old Python can read it.
if sys.version_info < (3, 10):  # noqa: UP036
    sys.exit(
        "These checks need Python 3.10 or later, and this is Python "
        + sys.version.split()[0]
        + ".\nTry the command  python3 check.py  (on Windows:  py check.py).\n"
        + "If that says the same, install Python from https://www.python.org/downloads/"
    )

if __name__ == "__main__":
    import os

    # In place of this folder, so that none of your files is mistaken for one of Python's.
    sys.path[0] = os.path.join(os.path.dirname(os.path.abspath(__file__)), "_checker")
    if not os.path.isdir(sys.path[0]):
        sys.exit("The folder _checker is missing. Unzip the whole kit, and run check.py in there.")
    from autograder.kit.install import install

    install()
    from autograder.kit.run import main

    sys.exit(main())
