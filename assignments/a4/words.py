"""What a student is told of each mistake. A message explains the idea, and gives no code."""

from autograder.checks import Finding

WORDS = {
    # Part 1
    "no-table": (
        "Part 1 writes no table",
        "It should save one CSV file in the folder that it is run from, under any name.",
    ),
    "wrong-rows": (
        "Your table does not have one row for each review",
        "There are 50,000 reviews in the four folders. Check that you read each folder once, and "
        "that the line that adds a row runs for every file.",
    ),
    "no-label-column": (
        "No column of your table says rightly which reviews are good",
        "One column needs one value for every review from a pos folder, and another for every "
        "review from a neg folder. If you read it from the path, count the parts from the end.",
    ),
    "no-split-column": (
        "No column of your table says rightly which reviews are for training",
        "One column needs one value for every review from the two train folders, and another for "
        "every review from the two test folders. The train folders are the first two arguments.",
    ),
    "keeps-white-space": (
        "The text in your table still has tabs or double spaces",
        "As in Assignment 2, each run of white space becomes one space. Do that after you delete "
        "the punctuation, which can leave two spaces side by side.",
    ),
    "keeps-punctuation": (
        "The text in your table still has its punctuation",
        "Clean each review as in Assignment 2. If you do, check that it is the cleaned text that "
        "goes into the row.",
    ),
    "punctuation-to-space": (
        "Your table has spaces where the punctuation was",
        'The handout deletes punctuation, so "so-called" becomes the one word "socalled".',
    ),
    "lowercases": (
        "The text in your table is in lower case",
        "Apart from punctuation and white space, the text stays as it is, capitals included.",
    ),
    "strips-html": (
        "The text in your table has lost its HTML tags",
        'The handout treats a tag like any other text, so <br /> leaves the letters "br" behind.',
    ),
    "other-cleaning": (
        "The text in your table is not the cleaned review",
        "Delete the punctuation, turn each run of white space into a space, and change nothing "
        "else. The files are in UTF-8.",
    ),
    # The model
    "splits-swapped": (
        "Your model is fitted on the test split, and tested on the training split",
        "The starter takes the first 25,000 rows for testing, and your table has the training "
        "reviews there. Choosing rows by your column for the split works in any order.",
    ),
    "splits-by-position": (
        "Each half of your table has rows of both splits",
        "Part 2 takes one half for testing and the other for training, so with your order of rows "
        "the model is fitted on test reviews. Choose the rows by your column for the split.",
    ),
    "fits-on-test": (
        "Your model is fitted on the test rows",
        "A test shows how a model does on reviews that it has never met. Fit it once, on the "
        "training rows, and only ask it to predict the test rows.",
    ),
    "vectorizer-sees-test": (
        "Your vectorizer is fitted on the test rows too",
        "Its words and their weights are part of what is learned. Fit it on the training rows, and "
        "only transform the test rows with it.",
    ),
    "train-and-test-exchanged": (
        "Your Train lines are about the rows that the model has not seen",
        "A model does best on the rows that it was fitted on, and yours does best in the Test "
        "lines. Check which rows you fit on, and which numbers you print first.",
    ),
    "same-split-twice": (
        "Your Train lines and your Test lines are about the same rows",
        "Predict each split, and compare each set of predictions with that split's own labels.",
    ),
    "other-ngrams": (
        "Your vectorizer does not use both single words and pairs",
        'The handout wants both, so that "not good" can count differently from "good".',
    ),
    "counts-not-tfidf": (
        "Your model gets plain counts of the words",
        "The handout weights them by TF-IDF, so that a word that is in every review counts less.",
    ),
    "other-smoothing": (
        "Your model is smoothed by another amount than the handout's",
        "The handout adds 1 to every count. Less makes the model trust rare words more.",
    ),
    # Scoring
    "rounds-the-pair": (
        "You round the pair that computeAccuracy gives back",
        "It gives two things: the accuracy, and the list of mistakes. Take them apart, and round "
        "only the accuracy.",
    ),
    "series-by-position": (
        "You look up a column of the table by position",
        "A column keeps the table's row numbers, so the second half has no row 0. Turn the labels "
        "into a plain list before you score them.",
    ),
    "array-not-list": (
        "You count labels in something that is not a list",
        "Your functions from Assignment 3 expect lists. predict gives an array, and a column of "
        "the table is a Series. Turn each into a plain list before you score it.",
    ),
    "label-type": (
        "The relevant class that you ask about is not one of your labels",
        'To Python, 1, "1" and "POSITIVE" are three different things, so no review is found to be '
        "in the class. Print a few labels as pandas reads them, and pass one of those.",
    ),
    "repeats-positive-recall": (
        "Your recall for negative reviews is the recall for positive ones again",
        "Check which variable you print on the last line for each split.",
    ),
    "hard-coded-output": (
        "Your numbers do not come from the table",
        "Part 2 prints published numbers, whichever reviews it is given. Numbers count only if "
        "your program works them out.",
    ),
    # The format
    "no-output": (
        "Part 2 does not print its numbers",
        'It should print ten lines, such as "Train accuracy: 0.9736".',
    ),
    "percentages": ("You print percentages", "The handout wants 0.8697, not 86.97%."),
    "wrong-rounding": (
        "Your numbers are not rounded to four places",
        "Round each one last, just before you print it.",
    ),
    "wrong-labels": (
        "Your ten lines do not have the handout's labels, in its order",
        "Five lines start with Train and then five with Test. Each five go on: accuracy, precision "
        "positive, recall positive, precision negative, recall negative. Then comes a colon.",
    ),
    "extra-text": (
        "You print more than the ten lines",
        "Each has a label and one number. Take out anything that you printed to check your work.",
    ),
    "unfilled-starter": (
        "One of your programs is still the starter",
        "Fill in the places that say TODO, from the top.",
    ),
}


def finding(assignment, mistake, **details):
    """Assignment 3's mistakes of arithmetic keep the words that they have there."""
    known = assignment.mistakes.get(mistake)
    title, message = WORDS.get(mistake) or (known.title, known.message)
    return Finding(title, message, id=mistake, **details)
