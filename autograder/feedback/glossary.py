"""Explains a term to a student once, where the feedback first uses it."""

from collections.abc import Mapping


class Glossary:
    """The terms that one page has not explained yet."""

    def __init__(self, explanations: Mapping[tuple[str, ...], str]) -> None:
        """Each key has the spellings of one term."""
        self.unexplained = dict(explanations)

    def new_in(self, text: str) -> list[str]:
        """The explanations of the terms that this text is the first to use."""
        words = " ".join(text.split())
        used = [term for term in self.unexplained if any(each in words for each in term)]
        return [self.unexplained.pop(term) for term in used]
