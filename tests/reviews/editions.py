"""Draws editions, and writes programs for them. It shares no code with the grader."""

from tests.programs import alone

GOOD = ["great", "excellent", "fun", "best", "loved", "good", "like", "fine"]
BAD = ["awful", "boring", "worst", "terrible", "not", "bad", "dislike", "waste"]
FIVE = ["accuracy", "precision_good", "recall_good", "precision_bad", "recall_bad"]
DEFAULT = {
    "words": {"good": ["good"], "bad": ["bad"]},
    "lowercase": False,
    "tie": "none",
    "places": 4,
    "outputs": FIVE,
}


def draw(chance):
    """Each key is there or not, but at least one changes the task."""
    words = {
        "good": chance.sample(GOOD, chance.choice([1, 1, 2, 3])),
        "bad": chance.sample(BAD, chance.choice([1, 1, 2, 3])),
    }
    keys = {
        "words": words,
        "lowercase": True,
        "tie": chance.choice(["good", "bad"]),
        "places": chance.choice([2, 3, 5, 6]),
        "outputs": chance.sample([*FIVE, "f1_good", "f1_bad"], chance.randint(1, 7)),
    }
    task = {key: value for key, value in keys.items() if chance.random() < 0.55}
    if "words" in task and "lowercase" not in task and chance.random() < 0.3:
        words["good"][0] = words["good"][0].title()
    return task if DEFAULT | task != DEFAULT else draw(chance)


def without_needless_items(rubric):
    """What the grader tells an instructor to do with the item for a formula that is not used."""
    printed = {name.split("_")[0] for name in (DEFAULT | rubric["task"])["outputs"]}
    printed |= {"precision", "recall"} if "f1" in printed else set()
    for entry in list(rubric["items"]):
        if entry["check"] == "metric" and entry["metric"] not in printed:
            rubric["items"].remove(entry)
            rubric["items"][0]["points"] += entry["points"]


def mistakes_in(task):
    """The ids of some that a student could make in this task."""
    task = DEFAULT | task
    words, outputs = task["words"], " ".join(task["outputs"])
    rivals = {"none": "tie-to-none", "good": "tie-to-positive", "bad": "tie-to-negative"}
    possible = {
        "keeps-punctuation": True,
        "counts-substrings": True,
        "presence-not-count": True,
        "reads-non-txt": True,
        "extra-text": True,
        "keeps-case": task["lowercase"],
        "lowercases": not task["lowercase"],
        **{name: tie != task["tie"] for tie, name in rivals.items()},
        "one-word-only": len(words["good"]) > 1 and words["good"][0] != "good",
        "none-dropped-from-accuracy": task["tie"] == "none" and "accuracy" in outputs,
        "none-dropped-from-recall": task["tie"] == "none" and "recall" in outputs,
        "f1-as-average": "f1" in outputs,
        "f1-halved": "f1" in outputs,
    }
    return [name for name, can in possible.items() if can]


def solution(task, mistake="", importable=True):
    task = DEFAULT | task

    def pick(right, **wrong):
        return wrong.get(mistake.replace("-", "_"), right)

    good, bad = (pick(side, one_word_only=side[:1]) for side in task["words"].values())
    tie = pick(task["tie"], tie_to_none="none", tie_to_positive="good", tie_to_negative="bad")
    case = pick(".lower()" * task["lowercase"], keeps_case="", lowercases=".lower()")
    clean = pick(
        "''.join(c for c in text if c not in string.punctuation)",
        keeps_punctuation="text",
        strips_ends_only="' '.join(w.strip(string.punctuation) for w in text.split())",
        keeps_only_letters="re.sub(r'[^a-zA-Z\\s]', '', text)",
    )
    count = pick(
        "text.split().count(word)",
        counts_substrings="text.count(word)",
        presence_not_count="(word in text.split())",
    )
    f1 = pick(
        "2 * p * r / (p + r or 1)",
        f1_as_average="(p + r) / 2",
        f1_halved="p * r / (p + r or 1)",
        f1_from_rounded="(lambda p, r: 2 * p * r / (p + r))"
        f"(round(p, {task['places']}), round(r, {task['places']}))",
    )
    decided = "[pair for pair in pairs if pair[0] != 'none']"
    steps = [
        f"text = open(path, encoding='utf-8').read(){case}",
        f"text = {clean}",
        f"lead = sum({count} for word in {good}) - sum({count} for word in {bad})",
        f"label = 'good' if lead > 0 else 'bad' if lead < 0 else {tie!r}",
    ]
    function = "\n    ".join(["def predict(path):", *steps, "return label"])
    inline = "\n        ".join(steps)
    return alone(f"""import glob, re, string, sys
{function if importable else ""}
pairs = []
for folder, gold in zip(sys.argv[1:], ('good', 'bad')):
    for path in glob.glob(folder + '/{pick("*.txt", reads_non_txt="*")}'):
        {"label = predict(path)" if importable else inline}
        pairs.append((label, gold))
total = len({pick("pairs", none_dropped_from_accuracy=decided)})
numbers = {{'accuracy': sum(said == gold for said, gold in pairs) / total}}
for c in ('good', 'bad'):
    hits = pairs.count((c, c))
    real = sum(gold == c for _, gold in {pick("pairs", none_dropped_from_recall=decided)})
    p, r = hits / (sum(said == c for said, _ in pairs) or 1), hits / (real or 1)
    numbers.update({{'precision_' + c: p, 'recall_' + c: r, 'f1_' + c: {f1}}})
for name in {task["outputs"]}:
    print({pick("", extra_text="name, ")}round(numbers[name], {task["places"]}))
""")
