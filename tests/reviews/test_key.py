import random
import string
from collections import defaultdict

import pytest

from autograder.classification.diagnose.reproduce import all_fitting
from autograder.classification.mixes import ids_of
from autograder.reviews.rubric import Generated, ReviewSpec
from autograder.reviews.solution.build_key import recipe_for, ways
from autograder.reviews.solution.labelling import label_texts
from autograder.reviews.solution.recipe import Recipe
from autograder.reviews.solution.unseen import generate
from autograder.reviews.task import ReviewTask, Words
from tests.programs import RARE

# What such programs print on the full set, as observed independently of this model.
ON_THE_FULL_SET = {
    "lowercases": "0.2827 0.5611 0.333 0.8061 0.2325",
    "keeps-punctuation": "0.2412 0.5454 0.2857 0.7887 0.1968",
    "punctuation-to-space": "0.2818 0.5602 0.3305 0.8092 0.233",
    "strips-html": "0.2772 0.557 0.3234 0.8085 0.231",
    "counts-substrings": "0.2927 0.5684 0.3336 0.8078 0.2518",
    "presence-not-count": "0.239 0.5741 0.2963 0.7863 0.1816",
    "count-starts-at-zero": "0.1132 0.5512 0.1218 0.8982 0.1045",
    "splits-on-space-only": "0.2751 0.5558 0.3214 0.8072 0.2287",
    "tie-to-positive": "0.587 0.5507 0.9454 0.8072 0.2287",
    "tie-to-negative": "0.5323 0.5558 0.3214 0.5227 0.7431",
    "none-dropped-from-accuracy": "0.6385 0.5558 0.3214 0.8072 0.2287",
    "none-dropped-from-recall": "0.2751 0.5558 0.8547 0.8072 0.471",
    "none-as-false-positive": "0.2751 0.2942 0.3214 0.2521 0.2287",
    "repeats-positive-recall": "0.2751 0.5558 0.3214 0.8072 0.3214",
}


@pytest.mark.parametrize("name", ["tiny", "full"])
def test_the_rubrics_values_are_recomputed_from_the_data(real_assignment, name):
    dataset = real_assignment.datasets[name]
    delete = str.maketrans("", "", string.punctuation)
    labels = ""
    for path in dataset.examples:
        words = dataset.text(path).translate(delete).split()
        lead = words.count("good") - words.count("bad")
        labels += "g" if lead > 0 else "b" if lead < 0 else "n"
    assert labels == dataset.key.labels()
    assert [round(n, 4) for n in dataset.numbers_for(labels).values()] == dataset.spec.expected


@pytest.mark.parametrize("mistake", ON_THE_FULL_SET)
def test_the_model_gives_the_known_numbers(real_assignment, mistake):
    numbers = real_assignment.datasets["full"].numbers(f"{mistake}/0")
    assert " ".join(str(round(n, 4)) for n in numbers.values()) == ON_THE_FULL_SET[mistake]


@pytest.mark.parametrize(
    "sets", [["tiny", "tricky"], ["unseen-more-good", "unseen-more-bad", "tiny"]], ids=str
)
def test_the_small_sets_tell_every_mistake_from_every_mix_without_it(real_assignment, sets):
    alike = defaultdict(list)
    every = all_fitting([(real_assignment.datasets["tiny"], lambda _: True)])
    for mix in (mix for mix in every if set(RARE).isdisjoint(ids_of(mix))):
        printed = [n for name in sets for n in real_assignment.datasets[name].numbers(mix).values()]
        alike[tuple(round(n or 0, 4) for n in printed)].append(ids_of(mix))
    for mixes in alike.values():
        for mistake in (mix[0] for mix in mixes if len(mix) == 1):
            assert all(mistake in mix for mix in mixes), mixes[:5]


@pytest.mark.parametrize("words", [Words(), Words(["Good", "café"], ["bad", "badly"])], ids=str)
def test_labelling_by_pieces_is_labelling_the_whole_text(words):
    chance, task = random.Random(3), ReviewTask(words)
    pieces = [*words.all, "good", "Good", "go-od", "go", "od", "ly", "<br />", *"   .\t\n<>x2é_"]
    texts = ["".join(chance.choices(pieces, k=chance.randint(0, 14))) for _ in range(400)]
    recipes = [recipe_for(name, task) for name in ["", *ways(task)]]
    groups, counts, labels = label_texts(texts, recipes)
    for text, group in zip(texts, groups, strict=True):
        found = [recipe.found(recipe.clean(text)) for recipe in recipes]
        assert counts[group] == recipes[0].counts(found[0])
        assert [each[group] for each in labels] == list(map(Recipe.label, recipes, found))


@pytest.mark.parametrize("seed", range(5))
def test_any_seed_gives_no_zero_denominator_to_a_classifier_mistake(seed):
    plan = Generated(seed, good=11, bad=10, stray_files=3)
    dataset = generate(ReviewSpec(id="x", title="x", generate=plan), plan)
    assert dataset == generate(dataset.spec, plan)
    assert (dataset.sizes, len(dataset.paths)) == ((11, 10), 24)
    for recipe in (recipe_for(name) for name in ways()):
        texts = map(dataset.text, dataset.examples)
        labels = "".join(recipe.label(recipe.found(recipe.clean(text))) for text in texts)
        assert None not in dataset.numbers_for(labels).values()
