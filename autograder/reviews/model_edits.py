"""Changes to a student's code that undo a mistake in fitting a model to the reviews."""

import ast
from collections.abc import Iterator

from autograder.classification.locate.edits import Change, KindOfChange, TaskCode, calls
from autograder.classification.locate.general.names import variables_at
from autograder.mends.code import called_name


def _only_transformed(code: TaskCode) -> Iterator[Change]:
    for call in calls(code, "fit_transform"):
        if isinstance(call.func, ast.Attribute):
            yield [code.replace(call.func, f"{code.source(call.func.value)}.transform")]


def _fitted_once(code: TaskCode) -> Iterator[Change]:
    for statement in code.find(ast.Expr):
        if isinstance(statement.value, ast.Call) and called_name(statement.value) == "fit":
            yield [code.replace(statement, "pass")]


def _fitted_on_training_rows(code: TaskCode) -> Iterator[Change]:
    for call in calls(code, "fit", "fit_transform"):
        known = variables_at(code, call)
        names = [name for each in call.args for name in code.find(ast.Name, each)]
        pairs = [(name, name.id.replace("test", "train")) for name in names]
        yield [code.replace(name, new) for name, new in pairs if new != name.id and new in known]


def _handouts_settings(code: TaskCode) -> Iterator[Change]:
    settings = {"ngram_range": "(1, 2)", "alpha": "1"}
    for setting in code.find(ast.keyword):
        if setting.arg in settings:
            yield [code.replace(setting.value, settings[setting.arg])]


# For each mistake, the likeliest kind of change first.
CHANGES: dict[str, list[KindOfChange]] = {
    "vectorizer-refitted": [_only_transformed],
    "vectorizer-sees-test": [_only_transformed, _fitted_on_training_rows],
    "fits-on-test": [_fitted_on_training_rows, _fitted_once],
    "other-ngrams": [_handouts_settings],
    "other-smoothing": [_handouts_settings],
}
