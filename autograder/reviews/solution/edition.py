"""Turns a rubric that was written for the default task into its edition, or says why it cannot."""

from dataclasses import replace
from pathlib import Path
from string import Template

from autograder.classification.formula_mistakes import acceptable_ids, formula_mistakes
from autograder.classification.words import WORDS
from autograder.reviews.rubric import ReviewFiles, ReviewRubric
from autograder.reviews.solution.classifier_mistakes import all_mistakes, possible_mistakes
from autograder.reviews.solution.reword import reword
from autograder.reviews.task import DEFAULT, classification_task
from autograder.rubric.source import RubricFile

OF_FORMAT = [mistake for mistake in WORDS.values() if mistake.stage == "format"]
# The shipped rubric accepts this mistake with this note. An edition's handout has no such typo.
TYPO = "repeats-positive-recall"
TYPO_NOTE = "You did as the handout's list says, so this costs you nothing."


def without_leftovers(rubric: ReviewRubric) -> ReviewRubric:
    """The rubric without what it accepts only because it was copied from the default task's."""
    if not (rubric.task.is_edition and rubric.accept.get(TYPO) == TYPO_NOTE):
        return rubric
    return replace(
        rubric, accept={name: note for name, note in rubric.accept.items() if name != TYPO}
    )


def check_task(file: RubricFile, rubric: ReviewRubric) -> None:
    """Raises GraderError if no program could do the task, or the rubric does not fit it."""
    task, checked = rubric.task, classification_task(rubric.task)
    if task.is_edition and not rubric.items_of("classifier", "program"):
        raise file.error(
            ("task",), "only the `classifier` and `program` checks follow a `task`. Delete it."
        )
    _check_words(file, rubric)
    for index, name in enumerate(task.outputs):
        if name in task.outputs[:index]:
            raise file.error(("task", "outputs", index), f"`{name}` is there twice. Delete one.")
    for index, item in enumerate(rubric.items):
        if item.check == "metric" and item.metric and not checked.outputs_using(item.metric):
            raise file.error(
                ("items", index, "metric"),
                f"none of the task's `outputs` needs {item.metric}, so a correct program may have "
                f"no such formula. Delete this item and give its {item.points:g} points to "
                "another, or change its `metric`, title and hint.",
            )
    possible = [*possible_mistakes(task), *formula_mistakes(checked), *OF_FORMAT]
    impossible = set(acceptable()) - {mistake.id for mistake in possible}
    for mistake in impossible.intersection(rubric.accept) if not rubric.checks else ():
        raise file.error(
            ("accept", mistake), f"`{mistake}` is no mistake in this `task`. Delete it."
        )


def _check_words(file: RubricFile, rubric: ReviewRubric) -> None:
    task, earlier = rubric.task, set()
    for side, words in vars(task.words).items():
        typed = file.content.get("task", {}).get("words", {}).get(side, words)
        for index, word in enumerate(words):
            problem = ""
            if not isinstance(typed[index], str):
                problem = (
                    "put quotes around yes, no, on, off, true and false, or YAML changes them."
                )
            elif task.lowercase and word != word.lower():
                problem = (
                    f"with `lowercase`, `{word}` would never be found. Write `{word.lower()}`."
                )
            elif word in earlier:
                problem = f"`{word}` is in `words` twice. A word counts once, for one class."
            if problem:
                raise file.error(("task", "words", side, index), problem)
            earlier.add(word)


def reworded_rubric(rubric: ReviewRubric) -> ReviewRubric:
    """The rubric with its edition's titles and hints, and the words that a program is known by."""
    task, files = rubric.task, rubric.files
    if not task.is_edition:
        return rubric
    items = [
        replace(i, title=reword(i.title, task), hint=reword(i.hint, task)) for i in rubric.items
    ]
    if files.program_words == ReviewFiles(files.program).program_words:
        files = replace(files, program_words=[*files.program_words, task.words.good[0]])
    return replace(rubric, items=items, files=files)


def reworded_starter(starter: dict[str, bytes], rubric: ReviewRubric) -> dict[str, bytes]:
    """The starter in its edition's words. Bytes that are not UTF-8 stay as they are."""
    return {
        name: reword(data.decode(errors="surrogateescape"), rubric.task).encode(
            errors="surrogateescape"
        )
        for name, data in starter.items()
    }


def reference_files(rubric: ReviewRubric) -> dict[str, bytes]:
    """A right program for the edition, unless the rubric names a `reference` of its own."""
    task = rubric.task
    if not task.is_edition or rubric.reference != ReviewRubric.reference:
        return {}
    tie = {"none": "NONE", "good": "POSITIVE", "bad": "NEGATIVE"}[task.tie]
    settings = vars(task) | vars(task.words) | {"tie": tie}
    template = Template(Path(__file__).with_name("edition_program.py.txt").read_text("utf-8"))
    program = template.substitute({name: repr(value) for name, value in settings.items()})
    return {"ref_assignment3.py": program.encode()}


def acceptable() -> list[str]:
    """The ids that a rubric may accept: any mistake in the answers or their format, of any task."""
    of_labels = dict.fromkeys(mistake.id for mistake in all_mistakes(DEFAULT))
    return [*of_labels, *acceptable_ids(classification_task(DEFAULT))]
