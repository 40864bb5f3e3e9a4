"""The small changes that undo beginners' errors, whatever the assignment."""

from autograder.classification.locate import edits
from autograder.classification.locate.edits import KindOfChange
from autograder.classification.locate.general import calls, names, operators, statements, values

# The likeliest come first, and those that give very many changes last.
KINDS: list[KindOfChange] = [
    operators.other_comparisons,
    operators.other_arithmetic,
    operators.other_logic,
    operators.other_assignments,
    edits.fewer_parts,
    values.other_numbers,
    values.other_quoting,
    statements.other_results,
    statements.results_kept,
    statements.other_indentation,
    statements.other_branching,
    calls.fewer_calls,
    calls.other_arguments,
    calls.other_methods,
    statements.left_out,
    statements.added,
    values.other_texts,
    statements.moved,
    operators.other_order,
    values.off_by_one,
    calls.more_calls,
    names.other_names,
    calls.own_calls,
    names.more_parts,
]
