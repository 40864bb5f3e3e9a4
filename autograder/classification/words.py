"""The words for the mistakes that any classification assignment has, from mistakes.ini."""

from pathlib import Path

from autograder.grading.mistake import read_mistakes

WORDS = read_mistakes(Path(__file__).with_name("mistakes.ini"))
