"""The words for the mistakes in labelling a review, from mistakes.ini."""

from pathlib import Path

from autograder.grading.mistake import read_mistakes

WORDS = read_mistakes(Path(__file__).with_name("mistakes.ini"))
