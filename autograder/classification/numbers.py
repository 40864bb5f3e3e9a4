"""Fractions, the numbers that they come to, and when two numbers count as the same."""

from collections.abc import Mapping

HALF_A_PLACE = 0.00005
# These come of giving one label to everything, or of an unwritten function, on any set.
TRIVIAL = (None, 0, 0.5, 1)

# A numerator and a denominator.
Fraction = tuple[int, int]
# Both are by the output's name. None stands for a number whose denominator is zero.
Fractions = dict[str, Fraction]
Numbers = Mapping[str, float | None]


def value(fraction: Fraction) -> float | None:
    """The number that a fraction comes to, or None if that is undefined."""
    top, bottom = fraction
    return top / bottom if bottom else None


def values(fractions: Fractions) -> Numbers:
    """The numbers that these fractions come to."""
    return {name: value(fraction) for name, fraction in fractions.items()}


def written(number: float | None, places: int = 4) -> str:
    """The number as a handout writes it."""
    return "undefined" if number is None else str(round(number, places))


def close(got: float | None, wanted: float | None, tolerance: float = HALF_A_PLACE) -> bool:
    """Whether a number will do for the wanted one. For an undefined one, any number will."""
    return wanted is None or (got is not None and abs(got - wanted) <= tolerance + 1e-9)


def agreeing(got: Numbers, wanted: Numbers, tolerance: float = HALF_A_PLACE) -> set[str]:
    """The names of the numbers that both have, and on which they agree."""
    return {name for name in wanted if name in got and close(got[name], wanted[name], tolerance)}


def agree(got: Numbers, wanted: Numbers, tolerance: float = HALF_A_PLACE) -> bool:
    """Whether the two agree on every number that both have."""
    return agreeing(got, wanted, tolerance) == got.keys() & wanted.keys()
