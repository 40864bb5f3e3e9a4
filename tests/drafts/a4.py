"""Writes drafts of Assignment 4, and works out what the policy gives each."""

from tests.assignments.a4.programs import EVALUATION, TABLE

SHAPES = ["inline", "evaluation"]
# How many of the ten numbers each stage works out. With "table", Part 1 does not save its table.
STAGES = {"table": 10, "labels": 0, "accuracy": 2, "numbers": 10, "printed": 10}
SLIPS = ["missing-colon", "misspelt-name", "typed-in-path"]
OF_CLASSIFIER = ["other-ngrams", "counts-not-tfidf", "lowercases"]
OF_NUMBERS = ["precision-recall-swapped"]
ENDINGS = {"ends": "", "missing-function": "show_results(data)\n", "waits": "input()\n"}
MODEL = """import sys
import pandas
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.naive_bayes import MultinomialNB

data = pandas.read_csv(sys.argv[1])
test, train = data[data["split"] == "test"], data[data["split"] == "train"]
words = TfidfVectorizer(ngram_range=(1, 2)).fit(train["text"])
bayes = MultinomialNB(alpha=1).fit(words.transform(train["text"]), train["sentiment"])
said, gold, scores = {}, {}, {}
for title, rows in [("Train", train), ("Test", test)]:
    said[title] = bayes.predict(words.transform(rows["text"]))
    gold[title] = rows["sentiment"].values
"""
ACCURACY = {
    "inline": "(said[title] == gold[title]).mean()",
    "evaluation": "evaluation.computeAccuracy(list(said[title]), list(gold[title]))[0]",
}
PAIR = {
    "inline": "hits / (said[title] == mood).sum(), hits / (gold[title] == mood).sum()",
    "evaluation": "evaluation.computePrecisionRecall(list(said[title]), list(gold[title]), mood)",
}


def write(draft):
    """The draft's files."""
    count, model, table = STAGES[draft.stage], MODEL, TABLE
    files = {"evaluation.py": EVALUATION} if draft.shape == "evaluation" else {}
    model = "import evaluation\n" + model if files else model
    if count:
        model += f"    scores[title + ' accuracy'] = {ACCURACY[draft.shape]}\n"
    if count == 10:
        swapped = "precision-recall-swapped" in draft.mistakes
        names = [f"scores[f'{{title}} {name} {{mood}}']" for name in ("precision", "recall")]
        model += "    for mood in ['positive', 'negative']:\n"
        model += "        hits = ((said[title] == mood) & (gold[title] == mood)).sum()\n"
        model += (
            f"        {', '.join(names)} = ({PAIR[draft.shape]}){'[::-1]' if swapped else ''}\n"
        )
    if draft.stage in ("printed", "table"):
        model += "for name, number in scores.items():\n    print(f'{name}:', round(number, 4))\n"
    if draft.stage == "table":
        table = table[: table.index('with open("reviews.csv"')]
        table += ENDINGS[draft.ending].replace("data", "rows")
    else:
        model += ENDINGS[draft.ending]
    edits = {
        "other-ngrams": ("(1, 2)", "(1, 1)"),
        "counts-not-tfidf": ("= TfidfVectorizer", "= CountVectorizer"),
        "lowercases": ("clean(raw)", "clean(raw).lower()"),
        "missing-colon": ("def clean(text):", "def clean(text)"),
        "misspelt-name": ("bayes.predict", "bays.predict"),
        "typed-in-path": ("read_csv(sys.argv[1])", "read_csv('C:/Users/me/reviews.csv')"),
    }
    for edit in filter(None, map(edits.get, (*draft.mistakes, *draft.slips))):
        model, table = model.replace(*edit), table.replace(*edit)
    return files | {"kk_imdb_dataframe.py": table, "kk_assignment4.py": model}


def is_possible(draft):
    return STAGES[draft.stage] == 10 or "precision-recall-swapped" not in draft.mistakes


def fair_score(draft, items, sets):
    """`items` are the rubric's."""
    count, swapped = STAGES[draft.stage], "precision-recall-swapped" in draft.mistakes
    numbers = min(count, 2 if swapped else 10) / 10
    has_pair = (count == 10 or draft.shape == "evaluation") and not swapped
    shares = {
        "programs-run": 0 if draft.slips else 1 if draft.ends_well else 0.5,
        "table-rows": 1,
        "table-text": 0.5 if "lowercases" in draft.mistakes else 1,
        "table-full": draft.stage != "table",
        "output-format": draft.stage in ("printed", "table"),
        "model": not {"other-ngrams", "counts-not-tfidf"} & draft.charged,
        "accuracy": count > 0 or draft.shape == "evaluation",
        "precision": has_pair,
        "recall": has_pair,
        "numbers-full": numbers,
        "numbers-unseen": numbers,
    }
    earned = sum(shares.get(item["id"], 0) * item["points"] for item in items)
    return earned - draft.slip_points
