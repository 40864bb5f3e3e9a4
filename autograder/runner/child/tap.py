"""Records what the classifier says of each review while the program itself calls it.

One pass over the full set then serves the classifier's checks and the command line's.
"""

from __future__ import annotations

import functools
import sys
from contextlib import suppress

from .labels import label_of, parts

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Tap:
    def __init__(self, target: dict[str, Any], work: str) -> None:
        self.target = target
        self.work = work
        self.attached = False
        self.last_opened: object = ""
        self.labels: dict[str, str] = {}

    def attach(self) -> None:
        """Called when the program first lists the reviews, and so has its functions."""
        if self.attached:
            return
        self.attached = True
        module, _, name = self.target["function"].rpartition(".")
        function = getattr(
            sys.modules.get("__main__" if module == "program" else module), name, None
        )
        if function is None:
            return

        @functools.wraps(function)
        def recording(*arguments: Any, **keywords: Any) -> Any:
            result = function(*arguments, **keywords)
            with suppress(Exception):  # nothing of ours may crash the program
                self.record(result)
            return result

        for other in list(sys.modules.values()):
            if str(getattr(other, "__file__", "")).startswith(self.work):
                names = vars(other)
                names.update({key: recording for key, value in names.items() if value is function})

    def record(self, result: object) -> None:
        steps = [step for step in str(self.last_opened).replace("\\", "/").split("/") if step]
        value = dict(parts("result", result)).get(self.target["place"])
        self.labels["/".join(steps[-2:])] = label_of(value, self.target["codes"])

    def labels_of(self, reviews: list[str]) -> str:
        """Too short if a review was not labelled straight after it was opened."""
        return "".join(self.labels.get(review, "") for review in reviews)
