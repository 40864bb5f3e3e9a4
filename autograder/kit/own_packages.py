"""The rubric's `packages`, as the student's own Python has them. The kit installs nothing."""

import os
import sys
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement

from autograder.kit.folder import CHECKER, KIT
from autograder.source import NOT_EVERYWHERE, decode_source, find_imports
from autograder.submissions.work import Work


class OwnPackages:
    """Finds the rubric's packages among those that the student has installed."""

    def __init__(self, requirements: list[str]) -> None:
        ours = {KIT, CHECKER, CHECKER / "packages"}
        folders = [Path(folder).resolve() for folder in sys.path if os.path.isdir(folder)]
        self.folders = [folder for folder in folders if folder not in ours]
        self.requirements = requirements

    def find(self, requirement: str) -> metadata.Distribution | None:
        """The installed package for a requirement, or None if the student lacks it."""
        name, path = Requirement(requirement).name, list(map(str, self.folders))
        return next(iter(metadata.distributions(name=name, path=path)), None)

    def how_to_install(self, not_found: Iterable[str]) -> str:
        """How to install the rubric's packages, if that would supply a module in `not_found`."""
        lacking = [each for each in self.requirements if not self.find(each)]
        names = NOT_EVERYWHERE | {Requirement(each).name.replace("-", "_") for each in lacking}
        if not lacking or names.isdisjoint(module.partition(".")[0] for module in not_found):
            return ""
        python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
        wanted = " ".join(f'"{each}"' for each in lacking)
        return (
            f"This Python does not have {' or '.join(lacking)}. Run this once, and check again:\n"
            f"    {python} -m pip install {wanted}"
        )

    def advice(self, work: Work) -> list[str]:
        """Warns of each import that works here, and will not where the work is graded."""
        graded = [code for name, code in work.files.items() if work.origins[name] in work.graded]
        imports = [each for code in graded for each in find_imports(decode_source(code).text)]
        used = {each.package for each in imports if each.is_top_level}
        own = {part.removesuffix(".py") for name in work.files for part in name.split("/")}
        extra = used - own - sys.stdlib_module_names
        return [
            f"The grader does not have {module}. If your program uses it, it will stop there."
            for module in sorted(extra and extra - self.modules())
        ]

    def modules(self) -> set[str]:
        """The modules that the rubric's packages, and the packages that those need, provide."""
        found, waiting = set[str](), list(self.requirements)
        for requirement in waiting:
            found.add(Requirement(requirement).name.replace("-", "_"))
            if package := self.find(requirement):
                rows = (package.read_text("RECORD") or "").splitlines()
                found.update(row.partition("/")[0].partition(".")[0] for row in rows)
                needs = map(Requirement, package.requires or ())
                names = [n.name for n in needs if not n.marker or n.marker.evaluate({"extra": ""})]
                waiting += [name for name in names if name not in waiting]
        return found
