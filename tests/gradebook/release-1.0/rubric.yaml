accept:
  punctuation-to-space: The course's sample solution does the same, so this costs
    you nothing.
canvas_assignment: Assignment 3
datasets:
- expected:
  - 0.625
  - 1.0
  - 0.5
  - 0.75
  - 0.75
  folders:
    bad: fixtures/tiny-test/hw3-neg
    good: fixtures/tiny-test/hw3-pos
  id: tiny
  title: the tiny set
- folders:
    bad: fixtures/tricky-test/neg
    good: fixtures/tricky-test/pos
  id: tricky
  title: the tricky set
- generate:
    bad: 37
    good: 53
    seed: 48151623
    stray_files: 4
  id: unseen-more-good
  title: an unseen set
- generate:
    bad: 47
    good: 31
    seed: 27182818
    stray_files: 6
  id: unseen-more-bad
  title: an unseen set
- generate:
    bad: 29
    control: true
    good: 29
    seed: 31415926
  id: unseen-control
  title: an unseen set
defaults:
  tolerance: 5.0e-05
  visibility: visible
files:
  program:
  - '*_assignment3.py'
  - '*assignment*3*.py'
  - '*hw*3*.py'
  - '*homework*3*.py'
  - '*a3.py'
  write_up:
  - '*_EA_assignment3.*'
  - '*assignment*3*'
  - '*error*analysis*'
  - '*_EA.*'
  - EA[._]*
grading: correctness
hard_coded_cap_percent: 30
items:
- check: runs
  hint: Run it yourself on the tiny set, with the two folders as its arguments.
  id: program-runs
  points: 4
  public: true
  title: Your program runs to the end
- check: classifier
  dataset: tiny
  hint: Label the eight reviews by hand, and compare with your program, one at a time.
  id: classifier-tiny
  points: 6
  public: true
  title: Your classifier labels the tiny set
- check: classifier
  dataset: tricky
  hint: Print the words that you get from one review, and compare with the handout's
    rules.
  id: classifier-tricky
  points: 8
  public: true
  title: Your classifier labels the tricky set
- check: classifier
  dataset: tricky
  hint: Get the tricky set right first. It is small enough to check by hand.
  id: classifier-full
  points: 12
  public: true
  title: Your classifier labels the full set
- check: metric
  hint: Try the lecture's apples and lemons, where 6 of the 8 labels are right.
  id: accuracy
  metric: accuracy
  points: 4
  public: true
  title: Your accuracy formula fits the lecture's examples
- check: metric
  hint: Precision asks how many of the reviews that you put in a class belong there.
  id: precision
  metric: precision
  points: 4
  public: true
  title: Your precision formula fits the lecture's examples
- check: metric
  hint: Recall asks how many of the reviews that belong in a class you found.
  id: recall
  metric: recall
  points: 4
  public: true
  title: Your recall formula fits the lecture's examples
- check: program
  dataset: tiny
  hint: Draw the confusion matrix for the eight reviews, and read the numbers off
    it.
  id: program-tiny
  points: 4
  public: true
  title: Your program works out the five numbers for the tiny set
- check: program
  dataset: tricky
  hint: Print how many reviews you read, and how many got each label, and check the
    sums.
  id: program-tricky
  points: 4
  public: true
  title: Your program works out the five numbers for the tricky set
- check: program
  dataset: tricky
  hint: The handout prints the numbers to expect.
  id: program-full
  points: 8
  public: true
  title: Your program works out the five numbers for the full set
- check: program
  dataset: unseen-more-good
  hint: Your program should work for any two folders of reviews.
  id: program-unseen-1
  points: 4
  title: Your program works on reviews that you have not seen (1 of 3)
- check: program
  dataset: unseen-more-bad
  hint: Your program should work for any two folders of reviews.
  id: program-unseen-2
  points: 4
  title: Your program works on reviews that you have not seen (2 of 3)
- check: program
  dataset: unseen-control
  hint: Your program should work for any two folders of reviews.
  id: program-unseen-3
  points: 4
  title: Your program works on reviews that you have not seen (3 of 3)
- check: format
  hint: Compare your output with the handout's, line by line.
  id: output-format
  points: 6
  public: true
  title: The output is five numbers, one a line, rounded to four places
- check: write_up
  hint: Write your answers in a .txt or .md file, in the same folder as your program.
  id: write-up
  points: 4
  public: true
  title: Your error analysis is there
- check: manual
  id: analysis-reviews
  points: 12
  title: 'Error analysis: what misled the program in five good and five bad reviews'
- check: manual
  id: analysis-metrics
  points: 8
  title: 'Error analysis: why precision is above recall, and higher for bad reviews'
late:
  grace_minutes: 0
  max_percent: 100
  percent_per_day: 10
limits:
  memory_mb: 600
  output_mb: 4
  seconds: 15
  total_seconds: 270
link_hosts:
- github.com
packages: []
title: LING 471, Assignment 3
total_points: 100
version: 1
