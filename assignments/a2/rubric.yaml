# The rubric for LING 471, Assignment 2. docs/rubric.md describes every key.
version: 1
title: "LING 471, Assignment 2"
total_points: 100
grading: correctness
# List any other skeleton that you hand out, so that it is not taken for a student's work.
# given: [skeletons/]

checks: checks.py
starter: starter
reference: sample_class/reference

accept:
  punctuation-to-space: >-
    The course's sample solution does the same, so this costs you nothing.

slips: {points_each: 4, most: 3}

# The handout gives nothing to a program that only prints its example.
hard_coded_cap_percent: 0

files:
  program: ["*_assignment2.py", "*assignment*2*.py", "*hw*2*.py", "*homework*2*.py", "*a2.py"]
  write_up: []
  program_words: [prediction]
  ignore: ["aclImdb*"]

limits:
  seconds: 5
  output_mb: 1
  memory_mb: 600
  total_seconds: 120

link_hosts: [github.com]
canvas_assignment: Assignment 2

datasets:
  - id: tricky
    title: the tricky set
    folders: {good: fixtures/tricky-test/pos, bad: fixtures/tricky-test/neg}

  # Students never see this one. Change the seed for each new class.
  - id: unseen
    title: an unseen set
    generate: {seed: 16180339, good: 20, bad: 20}

defaults:
  tolerance: 0
  visibility: visible

items:
  - id: clean
    title: cleanFileContents leaves one space between words
    check: clean
    dataset: tricky
    points: 15
    public: true
    hint: One re.sub can turn each run of white space into a space.

  - id: count
    title: countTokens counts each word
    check: count
    dataset: tricky
    points: 20
    public: true
    hint: Split the text into words, and add one to a word's count each time that you meet it.

  - id: predict
    title: predictSimplistic compares the two counts
    check: predict
    dataset: tricky
    points: 20
    public: true
    hint: There are three cases, and a review may have neither word.

  - id: program-runs
    title: Your program runs to the end
    check: runs
    dataset: tricky
    points: 5
    public: true
    hint: Run it yourself, with one review as its argument.

  - id: output-line
    title: The output is the handout's one line
    check: line
    dataset: tricky
    points: 5
    public: true
    hint: The starter's main prints it already.

  - id: labels-tricky
    title: Your program labels the tricky set
    check: labels
    dataset: tricky
    points: 20
    public: true
    hint: Print the words that you get from one review, and compare with the handout's rules.

  - id: labels-unseen
    title: Your program labels reviews that you have not seen
    check: labels
    dataset: unseen
    points: 15
    hint: Get the tricky set right first.
