import random

from autograder.mends.edits import Change, Draft, Edit, apply
from autograder.mends.likeness import distance


def test_changes_are_whole_lines_of_the_file_as_handed_in():
    draft = Draft({"a.py": b"\xef\xbb\xbfone\r\ntwo\r\nthree"})
    draft, added = draft.edited([Edit("a.py", 0, 0, "zero\n")])
    draft, changed = draft.edited([Edit("a.py", 10, 11, "W"), Edit("a.py", 13, 19, "")])
    assert added == [Change("a.py", 1, "", "zero")]
    assert changed == [Change("a.py", 2, "two", "tWo"), Change("a.py", 3, "three", "")]
    assert draft.files == {"a.py": b"\xef\xbb\xbfzero\none\ntWo\n"}


def test_of_two_edits_that_overlap_the_wider_stays():
    assert (
        apply("abcdef", [Edit("", 2, 3, "x"), Edit("", 1, 5, "-"), Edit("", 1, 1, "+")]) == "a+-f"
    )


def test_a_line_that_no_edit_touches_is_traced_back_to_its_own_number():
    rng = random.Random(3)
    for _ in range(200):
        draft = Draft({"a.py": "".join(f"<{n}>\n" for n in range(1, 13)).encode()})
        for _ in range(3):
            lines = draft.files["a.py"].decode().splitlines(keepends=True)
            first = rng.randrange(len(lines))
            start, end = (len("".join(lines[:n])) for n in (first, first + rng.randrange(3)))
            draft, _ = draft.edited([Edit("a.py", start, end, "new\n" * rng.randrange(3))])
        for number, line in enumerate(draft.files["a.py"].decode().splitlines(), 1):
            assert line in ("new", f"<{draft.original_line('a.py', number)}>")


def test_names_that_are_alike_but_mean_two_things_are_no_slip():
    for pair in [("fp", "tp"), ("tp_neg", "fp_neg"), ("recall1", "recall2"), ("pos_n", "neg_n")]:
        assert distance(*pair) is None
    typed = ["goldLabels", "gold_lables", "labels_gold", "gold"]
    assert [distance(name, "gold_labels") for name in typed] == [0, 1, 3, 4]
