# Model-labelled scores for the automatic items: a3 out of 80, a2 out of 100, a4 out of 84.
a3/six-tallies: {score: 34, why: "Labels and counts every review rightly, then prints the counts and stops. Keeps runs, classifier and write-up; no formula, so no metric, program or format points."}
a3/quiet-main: {score: 74, why: "Works out all five numbers rightly and returns them from main, but prints nothing. Loses format only."}
a3/onedrive-lists: {score: 53, why: "Laptop folders are typed in (runs), the text is lowercased (classifier-full and three fifths of classifier-tricky), and the numbers have labels (format). The formulas are right for its own labels."}
a3/evaluation-left-home: {score: 30, why: "The classifier is right, but evaluation.py was not handed in, so it crashes and shows no formula. Keeps classifier and write-up only."}
a3/review-objects: {score: 72, why: "Right throughout, except that getRecall is misspelt once and crashes it after two lines. Loses runs and one slip."}
a3/line-per-review: {score: 30, why: "Prints the right label for each review, has no formulas, and crashes on Assignment 2's leftover lines. Keeps classifier and write-up only."}
a3/press-enter: {score: 61, why: "Labels are right and the backslashes cost nothing, but recall leaves out NONE (recall, and two fifths of each program item). It ends on input(), which costs runs."}
a3/plan-in-comments: {score: 4, why: "A plan in comments and a loop that crashes on its first file. Only the write-up earns anything."}
a3/numbers-from-website: {score: 14, why: "Opens no review and prints the handout's numbers, typed in. Keeps only runs, format and write-up."}
a3/metrics-first: {score: 16, why: "Both metric functions are right, but there is no classifier and it crashes. Keeps the three metric items and write-up."}
a3/substring-percent: {score: 54, why: "Counts substrings rather than words (classifier-tricky and classifier-full), and prints percentages in sentences (format). The formulas are right for its own labels."}
a3/colon-and-ties: {score: 56, why: "A missing colon costs runs and one slip, and calling ties bad costs three fifths of each classifier item. Formulas and format are right."}
a3/stuck-finding-mistakes: {score: 76, why: "Prints the five right numbers, then a leftover loop never ends. Loses runs only."}
a3/only-the-good-folder: {score: 34, why: "The classifier function is right, but it is used only on the good folder, and the one ratio printed is not the accuracy. Keeps runs, classifier and write-up."}
a3/swapped-and-concat: {score: 47, why: "Labels are right, but false positives and negatives are swapped (precision, recall, and the numbers that they spoil). It crashes after printing five numbers (runs); needing a trailing slash costs nothing."}
a3/notebook-export: {score: 70, why: "Labels and all five values are right, but it changes to a laptop folder instead of using its arguments (runs) and prints nothing (format)."}
a3/counters-never-reset: {score: 19, why: "Word counts carry over between reviews, so nearly all classifier points go, and only accuracy is worked out, among debugging lines. Keeps runs, accuracy, a fifth of the program items and write-up."}
a3/chatty-but-right: {score: 74, why: "Labels and all five numbers are right, but unrounded and below a line for each review. Loses format only."}
a3/helper-spelt-otherwise: {score: 58, why: "The helper's file name and one print are misspelt (runs and two slips). Accuracy leaves out NONE, which costs accuracy and a fifth of each program item."}
a3/counts-the-file-names: {score: 4, why: "Never opens a review, calls everything good, invents its formulas and crashes. Only the write-up earns anything."}
a3/half-the-formulas: {score: 55, why: "Labels, accuracy and both precisions are right, but recall was never written and it crashes there. Loses runs, recall, format and two fifths of each program item."}
a3/main-never-called: {score: 66, why: "Classifier and formulas are right, but the main guard is indented inside main, so nothing happens (runs and one slip). It also rounds to two places (format)."}
a3/asks-for-folders: {score: 55, why: "Asks for its folders with input() (runs) and prints sentences (format). Labels, accuracy and recall are right, but precision divides by all reviews (precision, and two fifths of each program item)."}
a3/no-cleaning-any-file: {score: 53, why: "Leaves punctuation in (classifier-tricky and classifier-full), and counts stray files as reviews, which spoils accuracy and recalls on the three sets that have them. Formulas and format are right."}
a3/imports-last-homework: {score: 12, why: "The whole classifier is in an Assignment 2 file that was not handed in, and recall is a placeholder. Keeps accuracy, precision and write-up."}
a3/writes-results-file: {score: 70, why: "Has all five numbers right (punctuation to spaces is accepted), but writes them to a laptop path and crashes there. Loses runs and format."}
a2/count-stuck-at-one: {score: 75, why: "Every count is 1 because of =+ (count), and a debugging print adds a line (output-line). The few wrong labels come from the same counting fault and are not charged again."}
a2/flat-script: {score: 95, why: "Cleans, counts and compares rightly in a script without functions, so every label is right. It prints counts and a bare label, which costs output-line."}
a2/own-review-typed-in: {score: 95, why: "All three functions and the line are right, but a leftover line replaces the file with a laptop path. Loses runs only."}
a2/two-typos-no-sub: {score: 72, why: "A missing colon and a misspelt constant cost runs and two slips, and the result of re.sub is thrown away (clean). Counting, comparing and labels are right once mended."}
a2/only-first-todo: {score: 15, why: "Only cleaning works. The dictionary maps positions to words and the comparison is unfinished and crashes, so every other item is lost."}
a2/prints-the-example: {score: 0, why: "Prints POSITIVE for any file without opening it. The handout gives this nothing."}
a2/again-loop: {score: 75, why: "Cleaning, counting and the line are right, but ties are POSITIVE (predict, charged once). It then waits on input(), which costs runs."}
a2/prints-not-returns: {score: 80, why: "predictSimplistic prints the right label instead of returning it, so the line ends in None. That one fault costs predict; the rest is right."}
a4/table-only: {score: 26, why: "Part 1 is right. Part 2 fits on raw text and crashes with no predictions, so runs and all of Part 2 are lost."}
a4/refits-on-test: {score: 62, why: "The table and formulas are right, but a second model is fitted on the test rows (model, charged once). Debugging lines cost output-format."}
a4/forgot-evaluation: {score: 44, why: "The table and model are right, but evaluation.py was not handed in, so Part 2 crashes and prints nothing. Loses runs, format, the metrics and the numbers."}
a4/accuracy-only-raw-text: {score: 46, why: "Rows and model are right, but the text is not cleaned (table-text) and only the two accuracies are worked out. Also loses format, precision, recall and eight tenths of the numbers."}
a4/csv-on-laptop: {score: 80, why: "Everything is right (swapped splits are accepted), except that Part 2 reads its table from a laptop path. Loses runs only."}
a4/label-types-clash: {score: 50, why: "The text is lowercased (table-text), and labels 1 and 0 are compared with words, so every precision and recall prints as 0. That costs precision, recall and eight tenths of the numbers."}
