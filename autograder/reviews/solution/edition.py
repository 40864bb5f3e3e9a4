"""Turns a rubric that was written for the default task into its edition, or says why it cannot."""

from dataclasses import replace
from pathlib import Path
from string import Template

from autograder.reviews.diagnose.format import FORMAT_MISTAKES
from autograder.reviews.rubric import ReviewFiles, ReviewRubric
from autograder.reviews.solution.catalogue import all_records, catalogue
from autograder.reviews.wording import reword
from autograder.rubric.source import RubricFile


def check_task(file: RubricFile, rubric: ReviewRubric) -> None:
    """Raises GraderError if no program could do the task, or the rubric does not fit it."""
    task = rubric.task
    if task.is_edition and not rubric.items_of("classifier", "program"):
        raise file.error(
            ("task",), "only the `classifier` and `program` checks follow a `task`. Delete it."
        )
    check_words(file, rubric)
    for index, name in enumerate(task.outputs):
        if name in task.outputs[:index]:
            raise file.error(("task", "outputs", index), f"`{name}` is there twice. Delete one.")
    for index, item in enumerate(rubric.items):
        if item.check == "metric" and item.metric and not task.numbers_using(item.metric):
            raise file.error(
                ("items", index, "metric"),
                f"none of the task's `outputs` needs {item.metric}, so a correct program may have "
                f"no such formula. Delete this item and give its {item.points:g} points to "
                "another, or change its `metric`, title and hint.",
            )
    impossible = {r.id for r in all_records(task)} - {r.id for r in catalogue(task)}
    for mistake in impossible.intersection(rubric.accept) if not rubric.checks else ():
        raise file.error(
            ("accept", mistake), f"`{mistake}` is no mistake in this `task`. Delete it."
        )


def check_words(file: RubricFile, rubric: ReviewRubric) -> None:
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
    """With the titles and hints, and the words that a program is known by, of its edition."""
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
    """Bytes that are not UTF-8 stay as they are."""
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
    """Any mistake in the numbers or their format, of any task."""
    return [*(record.id for record in all_records()), *FORMAT_MISTAKES]
