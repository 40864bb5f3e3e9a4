"""Slips as beginners make them: the mends expected, the program, and what is changed in it."""

from tests.mends.right_programs import RIGHT
from tests.programs import PROGRAM

GUARD = 'if __name__ == "__main__":\n    main(sys.argv)\n'
LAST = "    print(round(neg_recall, 4))\n"
POS, NEG = "pos_dir = argv[1]", "neg_dir = argv[2]"
HELPERS = "from evaluation import computeAccuracy, computePrecisionRecall\n"
TOP = "import sys\n"


def changed(shape, *changes):
    """A right program with each old text, wherever it first occurs, replaced by the new."""
    files = dict(RIGHT[shape])
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        name = next(name for name in sorted(files, key=PROGRAM.__ne__) if old in files[name])
        files[name] = files[name].replace(old, new, 1)
    return files


def listdir(*changes):
    return changed("listdir", *changes)


def script(*changes):
    return changed("script", *changes)


def objects(*changes):
    return changed("objects", *changes)


def saved_as(encoding, files):
    return files | {PROGRAM: files[PROGRAM].encode(encoding)}


def renamed(new, files):
    return {new if name == "evaluation.py" else name: text for name, text in files.items()}


MENDED = [
    ("file-encoding", saved_as("utf-16", listdir())),
    ("file-encoding", saved_as("cp1252", listdir("Reads the", "Caf\u00e9: reads the"))),
    ("pasted-character", listdir('"good"', "\u201cgood\u201d", '"bad"', '"bad\u201d')),
    ("pasted-character", objects("score - 1", "score \u2013 1", "'good'", "\u2018good\u2019")),
    ("pasted-character", listdir("    return token_counts", "\u00a0" * 4 + "return token_counts")),
    ("pasted-character", listdir("def main(argv):", "def main\uff08argv\uff09\uff1a")),
    ("pasted-text", listdir("# LING", "```python\n# LING", GUARD, GUARD + "```\n")),
    ("pasted-text", listdir(GUARD, GUARD + "python3 abc_assignment3.py pos neg\n")),
    ("pasted-text", listdir(TOP, ">>> import sys\n")),
    ("merge-conflict", listdir(TOP, f"<<<<<<< HEAD\n{TOP}=======\nimport sys, re\n>>>>>>> main\n")),
    ("notebook-line", listdir(TOP, f"%cd drive\n!ls\n{TOP}")),
    ("notebook-line", listdir(TOP, f"from google.colab import drive\ndrive.mount('/x')\n{TOP}")),
    ("notebook-line", listdir(TOP, f"get_ipython().run_line_magic('pwd', '')\n{TOP}")),
    (
        "missing-colon",
        listdir("    else:\n        return NONE", "    else  # tie\n        return NONE"),
    ),
    ("missing-colon", listdir("range(len(predictions)):", "range(len(predictions))")),
    ("unmatched-bracket", listdir("range(len(predictions)):", "range(len(predictions):")),
    ("unmatched-bracket", listdir("token_counts[word] += 1", "token_counts[word) += 1")),
    ("unmatched-bracket", listdir("print(round(accuracy, 4))", "print round(accuracy, 4))")),
    ("unmatched-bracket", script("len(goodGuesses) + len", "len(goodGuesses + len")),
    ("unmatched-bracket", script("len(badGuesses),\n]", "len(badGuesses),\n")),
    ("unmatched-quote", listdir('"good", 0', '"good, 0')),
    ("unmatched-quote", listdir('".txt"', "\".txt'")),
    ("unmatched-quote", listdir('cleans it."""', 'cleans it.""')),
    ("unmatched-quote", objects("Give me two", "I'd like two")),
    ("missing-punctuation", listdir("f, 'r', enc", "f, 'r' enc")),
    ("missing-punctuation", listdir("infile.read", "infile read")),
    ("stray-character", listdir("return clean_text", "return clean_text`")),
    ("stray-character", listdir("correct = 0", "correct = 0:")),
    ("stray-character", listdir("infile.read", "infile..read")),
    ("broken-line", script("len(goodGuesses) + len", "len(goodGuesses) +\n    len")),
    ("tabs-and-spaces", listdir("    return clean_text", "\treturn clean_text")),
    ("indentation", listdir("    return token_counts", "return token_counts")),
    ("indentation", listdir(GUARD, GUARD.replace("    ", ""))),
    ("indentation", listdir("    else:\n        return", "        else:\n            return")),
    ("indentation", listdir('    """Reads', '"""Reads')),
    ("indentation", script("  goodGuesses.append", "goodGuesses.append")),
    (
        "empty-block",
        listdir("    accuracy, m", "        else:\n            # skip\n    accuracy, m"),
    ),
    ("notation", listdir("elif neg_count", "else if neg_count")),
    ("notation", listdir("class and gold", "class && gold")),
    ("notation", listdir("true_pos += 1", "true_pos++", "false_pos += 1", "false_pos++")),
    ("condition", listdir("class and gold ==", "class and gold =")),
    ("condition", listdir("elif neg_count", "else neg_count")),
    ("print-brackets", listdir(LAST, "    print round(neg_recall, 4)\n")),
    ("keyword", listdir("return clean_text", "retrun clean_text")),
    ("keyword", listdir("def countTokens", "countTokens")),
    ("keyword", script("from collections import Counter", "import Counter from collections")),
    ("parameters", objects("def main():", "def main:")),
    ("parameters", listdir("def main(argv)", "def main(sys.argv)")),
    ("not-a-name", listdir("gold_labels = []", "gold labels = []")),
    ("not-a-name", objects("for wanted in", "for class in", "answers, wanted", "answers, class")),
    ("comment-mark", listdir("# don't lowercase!", "now take the punctuation out")),
    ("comment-mark", listdir("# LING", "// LING")),
    ("comment-mark", listdir("# LING 471 assignment 3", "Written for LING 471, spring")),
    ("missing-import", listdir("import os\n", "")),
    ("missing-import", listdir(HELPERS, "")),
    ("missing-import", listdir(HELPERS, "import evaluation\n")),
    ("missing-import", objects("from pathlib import Path", "import pathlib")),
    ("missing-import", listdir("main(sys.argv)", "main(argv)")),
    ("misspelt-module", objects("import evaluation", "import evaluation.py")),
    ("misspelt-module", listdir("from evaluation", "from .evaluation")),
    ("misspelt-module", renamed("evalutation.py", listdir())),
    ("misspelt-module", renamed("my_metrics.py", objects())),
    ("useless-import", listdir(TOP, f"{TOP}from review_vector import reviewVec\n")),
    ("useless-import", listdir("import computeAccuracy", "import computeF1, computeAccuracy")),
    ("useless-import", listdir(TOP, f"{TOP}from abc_assignment2 import countTokens\n")),
    ("misspelt-name", listdir("def simplisticPrediction", "def predictSimplistic")),
    ("built-in-usage", listdir("text.split(", "split(text, ")),
    ("unmatched-bracket", listdir("r'\\s+'", "r'(\\s+'")),
    ("condition", listdir("elif neg_count > pos_count:", "else (neg_count > pos_count) = True:")),
    ("missing-colon", listdir("(f):", "(f)", "(text):", "(text)", "(filename):", "(filename)")),
    ("misspelt-name", listdir("round(pos_recall", "round(recall_pos")),
    ("misspelt-name", listdir("gold_labels.append(POS", "gold.append(POS")),
    ("misspelt-name", listdir("def computeAccuracy", "def compute_accuracy")),
    ("misspelt-name", listdir("mistakes.append", "mistakes.push")),
    ("misspelt-name", listdir("encoding=", "encodng=")),
    ("misspelt-name", listdir("'utf-8'", "'uft-8'")),
    ("misspelt-name", listdir("'r', encoding='utf-8'", "'r', 'utf-8'")),
    ("misspelt-name", listdir('__name__ == "__main__"', '_name_ == "_main_"')),
    ("misspelt-name", listdir("    correct = 0", "    corect = 0")),
    ("misspelt-name", listdir("argv[1]", "args[1]")),
    ("missing-quotes", listdir('"good"', "good")),
    ("missing-quotes", objects("label = 'POSITIVE'", "label = POSITIVE")),
    ("unset-variable", listdir("    predictions = []\n", "")),
    ("unset-variable", listdir("    true_pos = 0\n", "")),
    (
        "unset-variable",
        listdir("    correct = 0\n", "", "def computeA", "correct = 0\ndef computeA"),
    ),
    ("out-of-order", listdir(GUARD, "", "def main", GUARD + "def main")),
    ("out-of-order", script("tp = good", "print(end='' * total)\ntp = good")),
    ("hidden-name", script("total = len", "len = len", ") / total", ") / len")),
    ("hidden-name", objects("(text):", "(string):", "in text if", "in string if")),
    ("never-called", listdir(GUARD, "")),
    ("never-called", listdir('"__main__"', '"main"')),
    ("never-called", listdir(GUARD, "    " + GUARD.replace("    ", "        "))),
    ("never-called", objects("\nmain()", "\nmain")),
    ("main-arguments", listdir("main(sys.argv)", "main()")),
    ("main-arguments", listdir("def main(argv)", "def main()")),
    ("main-arguments", objects("\nmain()", "\nmain(sys.argv)")),
    ("call-brackets", listdir("infile.read()", "infile.read")),
    ("call-brackets", objects("kept.split()", "kept.split")),
    ("wrong-brackets", listdir("mistakes.append(i)", "mistakes.append[i]")),
    ("wrong-brackets", listdir("predictions[i]", "predictions(i)")),
    ("wrong-brackets", listdir("string.punctuation", "string.punctuation()")),
    ("module-or-function", script("glob.glob(good", "glob(good", "glob.glob(bad", "glob(bad")),
    ("module-or-function", script("import glob", "from glob import glob")),
    ("text-and-number", listdir(LAST, "    print('' + round(neg_recall, 4))\n")),
    ("argument-index", listdir("argv[1]", "argv[0]", "argv[2]", "argv[1]")),
    ("argument-index", listdir("main(sys.argv)", "main(sys.argv[1:])")),
    ("argument-index", script("argv[2]", "argv[3]")),
    ("argument-index", objects("!= 3", "!= 2")),
    ("argument-index", listdir(POS, "pos_dir, neg_dir = argv", NEG, "")),
    ("asks-for-arguments", listdir("argv[1]", "input('good? ')", "argv[2]", "input('bad? ')")),
    ("typed-in-path", listdir("argv[2]", "'C:\\Users\\me\\train\\neg'")),
    ("typed-in-path", listdir("argv[1]", "'D:\\train\\pos\\'", "argv[2]", "'D:\\train\\neg\\'")),
    ("typed-in-path", listdir("argv[1]", "'pos'", "argv[2]", "'neg'")),
    ("typed-in-path", listdir("argv[1]", "'data/one'", "argv[2]", "'data/two'")),
    ("typed-in-path", listdir("main(sys.argv)", "main(['', 'tiny/hw3-pos', 'tiny/hw3-neg'])")),
    ("typed-in-path", script("goodFolder + ", "'/home/me/pos' + ", 'badFolder + "', '"/me/neg')),
    (
        "typed-in-path",
        listdir(POS, "top = '/me/imdb'\n    pos_dir = top + '/pos'", "argv[2]", "f'{top}/neg'"),
    ),
    (
        "typed-in-path",
        objects("sys.argv[1]", "Path.home() / 'pos'", "sys.argv[2]", "Path('/me/imdb', 'neg')"),
    ),
    ("typed-in-path", listdir("open(f,", "open('/Users/me/aclImdb/train/pos/' + f,")),
    ("name-without-folder", listdir("os.path.join(pos_dir, filename)", "filename")),
    ("text-as-path", objects("Path(folder)", "folder")),
    (
        "leftover-line",
        listdir(
            LAST,
            LAST + "    filename = argv[1]\n    text = cleanFileContents(filename)\n"
            "    counts = countTokens(text)\n    print('The prediction is', counts)\n",
        ),
    ),
    ("leftover-line", listdir(GUARD, "print(simplisticPrediction('train/pos/1_7.txt'))\n" + GUARD)),
    ("leftover-line", listdir(TOP + "import os\n", TOP + "import os\nos.chdir('/Users/me/hw')\n")),
    ("leftover-line", listdir(LAST, LAST + "    print(output)\n")),
    ("leftover-line", listdir(NEG, NEG + "\n    extra = argv[3]")),
    ("leftover-line", listdir(LAST, LAST + "    raise NotImplementedError('main')\n")),
    ("built-in-usage", listdir("range(len(predictions))", "len(predictions)")),
    ("built-in-usage", listdir("gold_labels.append(POS", "gold_labels = gold_labels.append(POS")),
    ("built-in-usage", listdir("round(accuracy, 4)", "accuracy.round(4)")),
    ("built-in-usage", listdir("mistakes.append(i)", "mistakes.append(i, predictions[i])")),
    ("not-a-module", objects("from pathlib import Path", "import Path")),
    ("not-a-module", listdir(TOP, "import sys.argv\n")),
    ("misspelt-name", listdir("os.path.join(pos", "os.join(pos")),
    ("misspelt-name", objects("__init__", "_init_")),
    (
        "text-as-path",
        script("guess(path):", "guess(path):\n  __import__('pathlib').Path(path).split('/')"),
    ),
    ("local-variable", listdir(LAST, "", GUARD, GUARD + LAST)),
    ("built-in-usage", listdir("zip(predictions, gold_labels)", "predictions, gold_labels")),
    ("built-in-usage", listdir("range(len(predictions))", "range(predictions.length)")),
    ("built-in-usage", listdir("mistakes.append(i)", "mistakes.append = i")),
    ("built-in-usage", script("{result:.4f}", "{result:4.f}")),
    ("built-in-usage", listdir("for i in range(len(predictions))", "for i, _ in predictions")),
    ("list-or-dictionary", listdir("token_counts = {}", "token_counts = []")),
    ("list-or-dictionary", listdir("mistakes = []", "mistakes = {}")),
    ("missing-parameter", listdir("gold_labels, relevant_class):", "gold_labels):")),
    ("missing-return", listdir("    return token_counts\n", "")),
    ("missing-quotes", listdir("'utf-8'", "utf-8")),
    ("missing-quotes", objects("'*.txt'", "*.txt")),
    ("misspelt-module", listdir("import string", "import strings")),
    ("missing-import", objects("import Path", "import path")),
    ("parameters", listdir("import computeAccuracy,", "import computeAccuracy(),")),
    ("wrong-brackets", listdir("token_counts[word] = 0", "token_counts{word} = 0")),
    (
        "wrong-brackets",
        listdir("predictions[i] == gold_labels[i]", "predictions(i) == gold_labels(i)"),
    ),
    ("comment-mark", listdir("lowercase!\n", "lowercase,\n    and keep the digits\n")),
    ("name-without-folder", listdir("os.path.join(neg_dir, filename)", "filename")),
    ("text-and-number", script('f"{result:.4f}"', '" ".join([result])')),
    # Several in a row
    ("unmatched-bracket missing-colon", listdir("len(predictions)):", "len(predictions)")),
    ("misspelt-name misspelt-name", listdir("round(accuracy", "rond(acuracy")),
    (
        "missing-colon condition missing-import",
        listdir("(text):", "(text)", "pred == rel", "pred = rel", "import re\n", ""),
    ),
    (
        "pasted-character indentation typed-in-path misspelt-name",
        listdir(
            *('".txt"', "\u201c.txt\u201d", "    predictions = []", "     predictions = []"),
            *("argv[1]", "'/me/pos'", "text.split", "text.spilt"),
        ),
    ),
    ("built-in-usage", listdir("accuracy, mistakes =", "accuracy =")),
    (
        "missing-helper",
        listdir(
            TOP, TOP + "from plots import draw\n", LAST, LAST + "    if not argv:\n        draw()\n"
        ),
    ),
    ("unfinished-line", listdir("def main(", "def later(a):\n    return a /\n\n\ndef main(")),
    (
        "never-called argument-index unset-variable",
        listdir(GUARD, "", "argv[2]", "argv[3]", "    false_neg = 0\n", ""),
    ),
]

# Work that is missing, or a mistake of ideas. Each crashes, and must stay as it is.
NOT_SLIPS = {
    "a number never worked out": listdir("neg_precision, neg_recall =", "neg_precision, _ ="),
    "a name like no other": listdir("def cleanFileContents(f)", "def cleanFileContents(review)"),
    "a number for one class only": listdir(
        "neg_precision, neg_recall =",
        "neg_precision, _ =",
        "pos_recall =",
        "recall =",
        "round(pos_recall",
        "round(recall",
    ),
    "a count never made": listdir("    false_neg = 0\n", "", "false_neg += 1", "pass"),
    "a function never written": listdir("def countTokens(text)", "def later(a, b)"),
    "no label for a tie": objects("\tlabel = 'NONE'\n", ""),
    "a word that may be absent": listdir('counts.get("good", 0)', 'counts["good"]'),
    "a helper that is needed": {PROGRAM: listdir()[PROGRAM]},
    "an unfinished formula": listdir("correct / len(predictions)", "correct /"),
    "an unfinished comparison": listdir("pos_count > neg_count", "pos_count neg_count"),
    "a function that works nothing out": listdir(
        "    accuracy = correct / len(predictions)\n    return (accuracy, mistakes)",
        "    accuracy = 0",
    ),
    "cleaning never written": listdir("re.sub(r'\\s+', ' ', clean_text)", "tidy(clean_text)"),
}
