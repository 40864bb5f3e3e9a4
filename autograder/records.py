"""Dataclasses to and from JSON. What is read is checked against the class's annotations."""

import json
from functools import cache
from typing import TypeVar

from cattrs import Converter
from cattrs.preconf.json import make_converter

T = TypeVar("T")


@cache
def converter() -> Converter:
    """The converter that every stored or cached record goes through."""
    return make_converter(detailed_validation=False)


def to_json(record: object) -> str:
    """The record as JSON text."""
    return json.dumps(converter().unstructure(record), separators=(",", ":"))


def from_json(text: str | bytes, shape: type[T]) -> T:
    """The record that the JSON text holds. Raises ValueError if it has another shape."""
    try:
        return converter().structure(json.loads(text), shape)
    except Exception as error:  # each way of not fitting has an error of its own
        raise ValueError(f"not a {shape}: {error!r}") from None
