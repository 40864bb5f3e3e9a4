"""Records what the classifier says of each example while the program itself calls it.

One pass over a large set then serves the classifier's checks and the command line's.
"""

from __future__ import annotations

import functools
import os
import sys

from .labels import LabelReader, parts

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Recorder:
    def __init__(self, program: Any, target: dict[str, Any], reader: LabelReader) -> None:
        self.program = program
        self.target = target
        self.reader = reader
        self.labels: dict[str, str] = {}

    def attach(self) -> None:
        """Wraps the classifier. The program has defined it by the time that it lists a folder."""
        program, place, codes = self.program, self.target["place"], self.target["codes"]
        program.on_listing = None
        module, _, name = self.target["function"].rpartition(".")
        home = sys.modules.get("__main__" if module == "program" else module)
        function = getattr(home, name, None)
        if function is None:
            return

        labels, label_of = self.labels, self.reader.letter
        label_of_text = functools.lru_cache(lambda text: label_of(text, codes))

        @functools.wraps(function)
        def recording(*arguments: Any, **keywords: Any) -> Any:
            result = function(*arguments, **keywords)
            try:
                value = result if place == "result" else dict(parts("result", result)).get(place)
                label = label_of_text(value) if type(value) is str else label_of(value, codes)
                labels[str(program.last_opened)] = label
            except Exception:  # nothing of ours may crash the program
                pass
            return result

        for other in program.own(sys.modules.values()):
            names = vars(other)
            names.update({key: recording for key, value in names.items() if value is function})

    def in_order(self) -> str:
        """The letters of the examples. One is missing unless it was labelled once it was opened."""
        by_folder: dict[str, dict[str, str]] = {
            os.path.basename(os.path.normpath(folder)): {} for folder in self.program.arguments
        }

        @functools.cache
        def labels_in(folder: str) -> dict[str, str]:
            return by_folder.get(folder.rstrip("/").rpartition("/")[2], {})

        for path, label in self.labels.items():
            folder, _, name = path.replace("\\", "/").rpartition("/")
            if name.endswith(".txt"):
                labels_in(folder)[name] = label
        return "".join(labels[name] for labels in by_folder.values() for name in sorted(labels))


def run_and_record(program: Any, target: dict[str, Any], patterns: dict[str, str]) -> str:
    """Runs the program, and gives the label that its classifier gave each example."""
    recorder = Recorder(program, target, LabelReader(patterns))
    program.on_listing = recorder.attach
    program.run()
    return recorder.in_order()
