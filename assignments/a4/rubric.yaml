# The rubric for LING 471, Assignment 4. docs/rubric.md describes every key, and
# docs/assignments.md says how this assignment is graded.
version: 1
title: "LING 471, Assignment 4"
total_points: 100
grading: correctness
# List any other skeleton that you hand out, so that it is not taken for a student's work.
# given: [skeletons/]

checks: checks.py
starter: starter
reference: sample_class/reference
packages: [pandas, scikit-learn]

accept:
  splits-swapped: >-
    The handout allows these numbers, so this costs you nothing.
  punctuation-to-space: >-
    The course's sample solution does the same, so this costs you nothing.

slips: {points_each: 4, most: 3}

# Typed-in numbers earn nothing in Part 2. This leaves room for all of Part 1.
hard_coded_cap_percent: 36

files:
  program: ["*_assignment4.py", "*assignment*4*.py", "*hw*4*.py", "*homework*4*.py", "*a4.py"]
  other_programs:
    table: ["*_imdb_dataframe.py", "*dataframe*.py", "*imdb*.py"]
  write_up: []
  ignore: ["aclImdb*", "*.csv"]
  program_words: [MultinomialNB]

limits:
  seconds: 40
  output_mb: 20
  # Part 2 needs about 900 MB on the real reviews.
  memory_mb: 2500
  total_seconds: 560

link_hosts: [github.com]
canvas_assignment: Assignment 4

datasets:
  # The starter takes its splits by position, so every set has 50,000 reviews. These are short.
  - id: practice
    title: the practice set
    made_up: 471

  - id: full
    title: the 50,000 real reviews
    corpus: both
    expected: [0.9736, 0.9833, 0.9635, 0.9642, 0.9836, 0.8697, 0.9011, 0.8305, 0.8428, 0.9089]
    seconds: 200
    output_mb: 200

  # Students never see this one. Change the seed for each new class.
  - id: unseen
    title: an unseen set
    made_up: 14142135
    hidden: true

defaults:
  tolerance: 0.01
  visibility: visible

items:
  - id: programs-run
    title: Both programs run to the end
    check: runs
    points: 4
    public: true
    hint: Run Part 1 on the four folders, and then Part 2 on the table that it wrote.

  - id: table-rows
    title: "Part 1: a row for each review, with its label and its split"
    check: rows
    dataset: practice
    points: 12
    public: true
    hint: Open your table, and look at its first rows and its last.

  - id: table-text
    title: "Part 1: the text is cleaned as in Assignment 2"
    check: text
    dataset: practice
    points: 10
    public: true
    hint: Your cleanFileContents from Assignment 2 does this.

  - id: table-full
    title: "Part 1: the table of the real reviews"
    check: whole_table
    dataset: full
    points: 4
    public: true
    hint: Some of the real reviews are long, and some have letters that English lacks.

  - id: output-format
    title: "Part 2: the output is the handout's ten lines"
    check: format
    points: 4
    public: true
    hint: The starter's report prints five of them.

  - id: model
    title: "Part 2: the handout's model, fitted on the training rows"
    check: model
    points: 18
    public: true
    hint: Whatever is fitted is fitted once, and sees the training rows only.

  - id: accuracy
    title: "Part 2: accuracy follows from the predictions"
    check: metric
    metric: accuracy
    points: 4
    public: true
    hint: Compare each split's predictions with that split's labels.

  - id: precision
    title: "Part 2: precision follows from the predictions"
    check: metric
    metric: precision
    points: 4
    public: true
    hint: Precision is out of the reviews that the model put in the class.

  - id: recall
    title: "Part 2: recall follows from the predictions"
    check: metric
    metric: recall
    points: 4
    public: true
    hint: Recall is out of the reviews that really are in the class.

  - id: numbers-full
    title: "Part 2: the handout's ten numbers"
    check: numbers
    dataset: full
    points: 12
    public: true
    hint: Get the practice set right first, since it is much quicker.

  - id: numbers-unseen
    title: "Part 2: the ten numbers for reviews that you have not seen"
    check: numbers
    dataset: unseen
    points: 8
    hint: Get the practice set right first.

  - {id: comment-words, title: Your comment on choosing the words, check: manual, points: 4}
  - {id: comment-smoothing, title: Your comment on smoothing, check: manual, points: 4}
  - {id: comment-fit, title: Your comment on fit, check: manual, points: 4}
  - {id: comment-predict, title: Your comment on predict, check: manual, points: 4}
