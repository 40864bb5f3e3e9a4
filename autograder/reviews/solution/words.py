"""Works out the words of the public reviews, so that the kit needs no code that cleans a text."""

from autograder.reviews.dataset import Reviews
from autograder.reviews.explain.marks import asked_about
from autograder.reviews.key import REFERENCE
from autograder.reviews.solution.build_key import recipe_for
from autograder.reviews.task import Task
from autograder.reviews.tutor.words import CleanedTexts, practice_files


def cleaned_texts(task: Task, sets: list[Reviews]) -> CleanedTexts:
    """By the handout's rules, and by each mix of mistakes that cleans in a way of its own."""
    small = [dataset for dataset in sets if dataset.contents]

    def cleaned(mix: str, text: str) -> str:
        return " ".join(recipe_for(mix, task).clean(text).split())

    right = {file.in_kit: cleaned(REFERENCE, file.text) for d in small for file in d.files}
    texts = [file.text for file in practice_files(small)]
    mixes: dict[tuple[str, ...], str] = {}
    for mix in small[0].key.group_labels if small else ():
        mixes.setdefault(tuple(cleaned(mix, text) for text in texts), mix)
    asked = asked_about([file.text for dataset in small for file in dataset.files], task)
    found = counted(task, REFERENCE, asked)
    by_mix = {mix: list(each) for each, mix in mixes.items()}
    return CleanedTexts(right, by_mix, {text: text in found for text in asked})


def counted(task: Task, mix: str, texts: list[str]) -> set[str]:
    """The texts in which the classifier with this mix of mistakes finds a word that counts."""
    recipe = recipe_for(mix, task)
    return {text for text in texts if recipe.found(recipe.clean(text))}
