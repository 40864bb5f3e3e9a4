"""How a known mistake is written down."""

from typing import NamedTuple

from autograder.reviews.key import Mistake, Stage
from autograder.reviews.solution.recipe import Steps


class KnownMistake(NamedTuple):
    id: str
    stage: Stage
    title: str
    # It explains the idea, and gives no code.
    message: str
    # Each is the steps of `Recipe` that the mistake replaces. None, if the task rules it out.
    ways: list[Steps]

    @property
    def mistake(self) -> Mistake:
        return Mistake(self.id, self.stage, self.title, self.message)
