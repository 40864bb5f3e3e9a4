"""Every kind of mend. To add one, write its function and its `Kind` in one of these modules."""

from . import (
    arguments,
    calls,
    imports,
    indentation,
    leftovers,
    pasted,
    paths,
    punctuation,
    sequences,
    spelling,
    usage,
    variables,
    wording,
)

KINDS = [
    *pasted.KINDS,
    *punctuation.KINDS,
    *indentation.KINDS,
    *wording.KINDS,
    *imports.KINDS,
    *spelling.KINDS,
    *variables.KINDS,
    *calls.KINDS,
    *usage.KINDS,
    *sequences.KINDS,
    *arguments.KINDS,
    *paths.KINDS,
    *leftovers.KINDS,
]
