"""Writes drafts of Assignment 2, and works out what the policy gives each."""

from tests.drafts.a3 import deciding
from tests.drafts.policy import labelled
from tests.programs import function

PROGRAM = "abc_assignment2.py"
NAMES = {
    "starter": ("cleanFileContents", "countTokens", "predictSimplistic"),
    "renamed": ("tidy_up", "tally_words", "choose"),
}
SHAPES = [*NAMES, "script"]
STAGES = ["counts", "labels", "printed"]
SLIPS = ["missing-colon", "misspelt-name", "missing-import"]
OF_CLASSIFIER = ["lowercases", "keeps-punctuation", "punctuation-to-space", "tie-to-negative"]
OF_NUMBERS = []
ENDINGS = {
    "ends": "",
    "missing-function": "show_result(sys.argv[1], counts)\n",
    "bad-argument": "print(sys.argv[7], counts)\n",
    "waits": "input()\n",
}


def write(draft):
    """The draft's files."""
    mistakes = draft.mistakes
    gap = "' '" if "punctuation-to-space" in mistakes else "''"
    kept = "bare" if "keeps-punctuation" in mistakes else "text"
    clean = "with open(path, encoding='utf-8') as file:\n    text = file.read()\n"
    clean += "text = text.lower()\n" if "lowercases" in mistakes else ""
    clean += f"for mark in string.punctuation:\n    {kept} = text.replace(mark, {gap})\n"
    clean += "text = re.sub(r'\\s+', ' ', text)\n"
    count = "counts = {}\nfor word in text.split():\n    counts[word] = counts.get(word, 0) + 1\n"
    decide = "ups, downs = counts.get('good', 0), counts.get('bad', 0)\n" + deciding(
        mistakes, *(f"verdict = '{word}'" for word in ("POSITIVE", "NEGATIVE", "NONE"))
    )
    has_labels, definitions = draft.stage != "counts", ""
    body = "path = sys.argv[1]\n" + clean + count + (decide if has_labels else "")
    if draft.shape in NAMES:
        first, second, third = NAMES[draft.shape]
        definitions = function(f"{first}(path)", clean + "return text\n")
        definitions += function(f"{second}(text)", count + "return counts\n")
        body = f"path = sys.argv[1]\ncounts = {second}({first}(path))\n"
        if has_labels:
            definitions += function(f"{third}(counts)", decide + "return verdict\n")
            body += f"verdict = {third}(counts)\n"
    if draft.stage == "printed":
        body += "print('The prediction for file', path, 'is', verdict)\n"
    body += ENDINGS[draft.ending]
    if draft.shape in NAMES:
        body = function("main()", body) + "if __name__ == '__main__':\n    main()\n"
    code = "import re\nimport string\nimport sys\n" + definitions + body
    edits = {
        "missing-colon": ("text.split():", "text.split()"),
        "misspelt-name": ("file.read()", "file.raed()"),
        "missing-import": ("import re\n", ""),
    }
    for slip in draft.slips:
        code = code.replace(*edits[slip])
    return {PROGRAM: code}


def is_possible(draft):
    """Before there are labels, only functions can show any work, and a mistake shows nowhere."""
    return draft.stage != "counts" or (draft.shape in NAMES and not draft.mistakes)


def fair_score(draft, items, sets):
    """`items` are the rubric's, and `sets` has each set's reviews by its id."""
    has_labels, earned = draft.stage != "counts", {}
    for item in items:
        reviews = sets[item["dataset"]]
        said = [label for _, label in labelled(reviews, draft.charged)]
        right = [label for _, label in labelled(reviews)]
        wrong = sum(mine != theirs for mine, theirs in zip(said, right, strict=True))
        by_one_answer = len(right) - max(map(right.count, right))
        share = has_labels * max(0, 1 - wrong / by_one_answer)
        if draft.shape in NAMES and item["check"] in ("clean", "count"):
            share = 1
        elif draft.shape in NAMES and item["check"] == "predict":
            share = has_labels * (0.5 if "tie-to-negative" in draft.mistakes else 1)
        elif item["check"] == "runs":
            share = draft.ends_well and has_labels
        elif item["check"] == "line":
            share = draft.stage == "printed"
        earned[item["id"]] = share * item["points"]
    mended = sum(earned.values()) - draft.slip_points
    # Nobody scores less than without the mends. These slips are in the cleaning, but for the colon.
    can_call = draft.shape in NAMES and "missing-colon" not in draft.slips
    return max(mended, (earned["count"] + earned["predict"]) * can_call)
