"""Runs the public checks on your work:  python check.py

You do not need to read or change this file. README.md says what else it can do.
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
    import gc
    import os

    kit = os.path.dirname(os.path.realpath(__file__))
    checker = os.path.join(kit, "_checker")
    if not os.path.isdir(checker):
        sys.exit("The folder _checker is missing. Unzip the whole kit, and run check.py in there.")
    # Without this folder, so that none of your files is mistaken for one of Python's.
    others = [folder for folder in sys.path if os.path.realpath(folder) != kit]
    sys.path[:] = [checker, os.path.join(checker, "packages")] + others  # noqa: RUF005
    sys.dont_write_bytecode = False  # or every run would be as slow as the first
    gc.set_threshold(200000)  # a short run need not stop to tidy its memory
    from autograder.kit.run import main  # it can be found only on the path just set

    code = main()
    gc.freeze()  # nor as it ends
    sys.exit(code)
