"""From YAML's plain values to the schema's classes, or to an error that gives the line."""

from collections.abc import Sequence
from dataclasses import fields, is_dataclass
from datetime import datetime
from typing import Annotated, Any, Literal, TypeVar, get_args, get_origin

import cattrs
import cattrs.cols

from autograder.errors import GraderError
from autograder.rubric.source import Place, RubricFile, suggest
from autograder.rubric.values import Rule

T = TypeVar("T")

PLAIN = {str: "text", bool: "true or false", int: "a whole number", float: "a number"}


class WrongValue(Exception):
    """A value of the wrong kind. The error's text ends the sentence "It must be ..."."""


class UnknownChoice(Exception):
    """A value that is not among the choices. The arguments are the value and the choices."""


def convert(file: RubricFile, shape: type[T]) -> T:
    """The file's content as this dataclass."""
    if not isinstance(file.content, dict):
        raise file.error((), "a rubric is a list of `key: value` lines. Start from rubric.yaml.")
    if file.content.get("version", 1) not in (1, "1"):
        raise file.error(("version",), "this grader reads version 1 only. Update the grader.")
    try:
        return _strict_converter().structure(file.content, shape)
    except cattrs.BaseValidationError as error:
        raise _reworded(file, error, ()) from None


def _strict_converter() -> cattrs.Converter:
    """A strict converter. By default cattrs takes any value for text, and a word for a list."""
    strict = cattrs.Converter(forbid_extra_keys=True)

    def ruled(value: object, shape: Any) -> object:
        base, *rules = get_args(shape)
        value = strict.structure(value, base)
        for rule in rules:
            if isinstance(rule, Rule) and not rule.holds(value):
                raise WrongValue(rule.wanted)
        return value

    def only(kind: type, wanted: str, hook: Any) -> Any:
        def checked(value: object, shape: Any) -> object:
            if not isinstance(value, kind):
                raise WrongValue(wanted)
            return hook(value, shape)

        return checked

    for kind in PLAIN:  # by class, or cattrs's own hooks for these would win
        strict.register_structure_hook(kind, _read_plain)
    strict.register_structure_hook(datetime, _read_moment)
    strict.register_structure_hook_func(lambda shape: _origin(shape) is Literal, _read_choice)
    strict.register_structure_hook_func(lambda shape: _origin(shape) is Annotated, ruled)
    strict.register_structure_hook_factory(
        lambda shape: _origin(shape) in (list, Sequence),
        lambda shape: only(list, "a list", cattrs.cols.list_structure_factory(shape, strict)),
    )
    strict.register_structure_hook_factory(
        is_dataclass,
        lambda shape: only(dict, "`key: value` lines", strict.gen_structure_attrs_fromdict(shape)),
    )
    return strict


def _origin(shape: Any) -> object:
    """The same as `get_origin`, whose result mypy will not compare."""
    return get_origin(shape)


def _read_plain(value: Any, shape: type) -> object:
    """Reads a plain value. A number may be in quotes, and a number may stand for its digits."""
    text = str(value)
    try:
        if isinstance(value, list | dict | None):
            raise ValueError
        if shape is bool:
            return {"true": True, "1": True, "false": False, "0": False}[text.lower()]
        return shape(text.removesuffix(".0") if shape is int else text)
    except (ValueError, KeyError):
        raise WrongValue(PLAIN[shape]) from None


def _read_moment(value: object, _: type) -> datetime:
    """Reads a date and time, whether or not it is in quotes."""
    try:
        return datetime.fromisoformat(str(value).replace("Z", "+00:00"))
    except ValueError:
        raise WrongValue("a time such as 2026-04-28 23:59:00-07:00") from None


def _read_choice(value: object, shape: Any) -> object:
    """Reads one of a Literal's values, in any letter case."""
    choices = {str(each).lower(): each for each in get_args(shape)}
    if "true" in choices:
        value = {"1": True, "0": False}.get(str(value), value)
    if str(value).lower() not in choices:
        raise UnknownChoice(value, list(choices))
    return choices[str(value).lower()]


def _reworded(file: RubricFile, error: Exception, place: Place) -> GraderError:
    """The first of cattrs's complaints, as an error that gives the key and its line."""
    if isinstance(error, cattrs.BaseValidationError):
        placed, others = error.group_exceptions()  # type: ignore[attr-defined]
        if others:  # a misspelt key comes before the missing one that it causes
            return _reworded(file, others[0], place)
        inner, note = placed[0]
        step = note.name if isinstance(note, cattrs.AttributeValidationNote) else note.index
        return _reworded(file, inner, (*place, step))
    if isinstance(error, cattrs.ForbiddenExtraKeysError):
        key, keys = min(map(str, error.extra_fields)), [field.name for field in fields(error.cl)]
        return file.error((*place, key), f"unknown key `{key}`. {suggest(key, keys)}")
    key = next(step for step in reversed(place) if isinstance(step, str))
    if isinstance(error, KeyError):
        return file.error(place, f"`{key}` is missing here. Add it.")
    if isinstance(error, UnknownChoice):
        return file.error(place, f"unknown {key} `{error.args[0]}`. {suggest(*error.args)}")
    wanted = f" It must be {error}." if isinstance(error, WrongValue) else ""
    return file.error(place, f"`{key}` has a wrong value.{wanted} See docs/rubric.md.")
