# The rubric for LING 471, Assignment 3. docs/rubric.md describes every key.
version: 1
title: "LING 471, Assignment 3"
total_points: 100

# correctness: points follow the checks.
# completion: a real attempt earns the points, and the feedback stays the same.
grading: correctness
# List any other skeleton that you hand out, so that it is not taken for a student's work.
# given: [skeletons/]

# Mistakes that cost nothing, each with the note that the student reads.
# docs/mistakes.md lists the ids.
accept:
  punctuation-to-space: >-
    The course's sample solution does the same, so this costs you nothing.
  strips-ends-only: &same-labels >-
    Real reviews hardly ever show the difference, so this costs you nothing.
  keeps-only-letters: *same-labels
  # The handout's list of the five numbers has a typo. An edition ignores this entry.
  repeats-positive-recall: You did as the handout's list says, so this costs you nothing.

# A slip, such as a missing colon, is mended in a copy, and the copy is graded. That costs the
# `runs` item, and these points for each slip. With more than `most`, staff are asked.
slips: {points_each: 4, most: 3}

# The most that a program which prints the handout's numbers can earn,
# as a share of the automatic points.
hard_coded_cap_percent: 30

# File names, in any letter case. The first pattern is the handout's; the others
# are accepted with a word of advice.
files:
  program: ["*_assignment3.py", "*assignment*3*.py", "*hw*3*.py", "*homework*3*.py", "*a3.py"]
  write_up: ["*_EA_assignment3.*", "*assignment*3*", "*error*analysis*", "*_EA.*", "EA[._]*"]
  ignore: ["aclImdb*"]  # data that students leave beside their work

# For each run of a student's code. A dataset may set its own seconds and output_mb.
limits:
  seconds: 15
  output_mb: 4
  memory_mb: 600
  total_seconds: 270  # for all the runs of one submission

# Packages from PyPI that students may import, besides the standard library.
packages: []

# Links to commits are fetched from these hosts only.
link_hosts: [github.com]

# No penalty while percent_per_day is 0.
late:
  percent_per_day: 0
  max_percent: 100
  grace_minutes: 0
  # due: 2026-04-28 23:59:00-07:00

# The column of Canvas's gradebook that receives the totals.
canvas_assignment: Assignment 3

# Reference values are accuracy, then precision and recall for good reviews, then for
# bad ones. Where `expected` is left out they are worked out from the reviews.
datasets:
  - id: tiny
    title: the tiny set
    folders: {good: fixtures/tiny-test/hw3-pos, bad: fixtures/tiny-test/hw3-neg}
    expected: [0.625, 1.0, 0.5, 0.75, 0.75]

  - id: tricky
    title: the tricky set
    folders: {good: fixtures/tricky-test/pos, bad: fixtures/tricky-test/neg}

  - id: full
    title: the full set
    corpus: true
    expected: [0.2751, 0.5558, 0.3214, 0.8072, 0.2287]
    seconds: 120
    output_mb: 400  # room for a program that prints every review

  # Students never see these. Change the seeds for each new class.
  - id: unseen-more-good
    title: an unseen set
    generate: {seed: 48151623, good: 53, bad: 37, stray_files: 4}

  - id: unseen-more-bad
    title: an unseen set
    generate: {seed: 27182818, good: 31, bad: 47, stray_files: 6}

  # This one holds nothing that the full set lacks, so any program that really works
  # out the full set's numbers gets it right. That tells a slip from copied numbers.
  - id: unseen-control
    title: an unseen set
    generate: {seed: 31415926, good: 29, bad: 29, control: true}

# What an item has unless it says otherwise.
defaults:
  tolerance: 0.00005  # the numbers must agree to four places
  visibility: visible  # or hidden, after_due_date, after_published

# Items marked public are the ones in the student kit.
items:
  - id: program-runs
    title: Your program runs to the end
    check: runs
    points: 4
    public: true
    hint: Run it yourself on the tiny set, with the two folders as its arguments.

  - id: classifier-tiny
    title: Your classifier labels the tiny set
    check: classifier
    dataset: tiny
    points: 6
    public: true
    hint: Label the eight reviews by hand, and compare with your program, one at a time.

  - id: classifier-tricky
    title: Your classifier labels the tricky set
    check: classifier
    dataset: tricky
    points: 8
    public: true
    hint: Print the words that you get from one review, and compare with the handout's rules.

  - id: classifier-full
    title: Your classifier labels the full set
    check: classifier
    dataset: full
    points: 12
    public: true
    hint: Get the tricky set right first. It is small enough to check by hand.

  - id: accuracy
    title: Your accuracy formula fits the lecture's examples
    check: metric
    metric: accuracy
    points: 4
    public: true
    hint: Try the lecture's apples and lemons, where 6 of the 8 labels are right.

  - id: precision
    title: Your precision formula fits the lecture's examples
    check: metric
    metric: precision
    points: 4
    public: true
    hint: Precision asks how many of the reviews that you put in a class belong there.

  - id: recall
    title: Your recall formula fits the lecture's examples
    check: metric
    metric: recall
    points: 4
    public: true
    hint: Recall asks how many of the reviews that belong in a class you found.

  - id: program-tiny
    title: Your program works out the five numbers for the tiny set
    check: program
    dataset: tiny
    points: 4
    public: true
    hint: Draw the confusion matrix for the eight reviews, and read the numbers off it.

  - id: program-tricky
    title: Your program works out the five numbers for the tricky set
    check: program
    dataset: tricky
    points: 4
    public: true
    hint: Print how many reviews you read, and how many got each label, and check the sums.

  - id: program-full
    title: Your program works out the five numbers for the full set
    check: program
    dataset: full
    points: 8
    public: true
    hint: The handout prints the numbers to expect.

  - id: program-unseen-1
    title: Your program works on reviews that you have not seen (1 of 3)
    check: program
    dataset: unseen-more-good
    points: 4
    hint: &any-folders Your program should work for any two folders of reviews.

  - id: program-unseen-2
    title: Your program works on reviews that you have not seen (2 of 3)
    check: program
    dataset: unseen-more-bad
    points: 4
    hint: *any-folders

  - id: program-unseen-3
    title: Your program works on reviews that you have not seen (3 of 3)
    check: program
    dataset: unseen-control
    points: 4
    hint: *any-folders

  - id: output-format
    title: The output is five numbers, one a line, rounded to four places
    check: format
    points: 6
    public: true
    hint: Compare your output with the handout's, line by line.

  - id: write-up
    title: Your error analysis is there
    check: write_up
    points: 4
    public: true
    hint: Write your answers in a .txt or .md file, in the same folder as your program.

  - id: analysis-reviews
    title: "Error analysis: what misled the program in five good and five bad reviews"
    check: manual
    points: 12

  - id: analysis-metrics
    title: "Error analysis: why precision is above recall, and higher for bad reviews"
    check: manual
    points: 8
