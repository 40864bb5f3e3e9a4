"""Dataclasses to and from JSON. What is read is checked against the class's annotations."""

import json
import operator
from functools import cache, partial
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from cattrs import Converter

T = TypeVar("T")


@cache
def converter() -> "Converter":
    """The one that every stored or cached record goes through."""
    from cattrs.preconf.json import make_converter

    return make_converter(detailed_validation=False)


def learn(*shapes: type) -> None:
    """Works out now how to read and write these, which their first use would have to."""
    for shape in shapes:
        # Unless they are registered, cattrs forgets these whenever it meets a new kind of dict.
        is_it, known = partial(operator.is_, shape), converter()
        known.register_structure_hook_func(is_it, known.get_structure_hook(shape))
        known.register_unstructure_hook_func(is_it, known.get_unstructure_hook(shape))


def to_json(record: object) -> str:
    """The record as JSON text."""
    return json.dumps(converter().unstructure(record), separators=(",", ":"))


def from_json(text: str | bytes, shape: type[T]) -> T:
    """The record that the JSON text holds. Raises ValueError if it has another shape."""
    try:
        return converter().structure(json.loads(text), shape)
    except Exception as error:  # each way of not fitting has an error of its own
        raise ValueError(f"not a {shape}: {error!r}") from None
