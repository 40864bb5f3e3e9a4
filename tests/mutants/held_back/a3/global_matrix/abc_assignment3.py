import os
import string
import sys

# Rows are the true class (good, bad). Columns are what I said (good, bad, none).
matrix = [[0, 0, 0], [0, 0, 0]]


def simplisticPrediction(filename, row):
    goods = 0
    bads = 0
    with open(filename, encoding="utf-8") as f:
        for line in f:
            line = line.translate(str.maketrans("", "", string.punctuation))
            for token in line.split():
                if token == "good":
                    goods += 1
                elif token == "bad":
                    bads += 1
    column = 2
    if goods > bads:
        column = 0
    if bads > goods:
        column = 1
    matrix[row][column] += 1


def readFolder(folder, row):
    names = os.listdir(folder)
    i = 0
    while i < len(names):
        if names[i][-4:] == ".txt":
            simplisticPrediction(folder + "/" + names[i], row)
        i += 1


def printAccuracy():
    right = matrix[0][0] + matrix[1][1]
    total = sum(matrix[0]) + sum(matrix[1])
    print(round(right / total, 4))


def printPrecisionRecall(c):
    # precision goes down a column, recall goes along a row
    said = matrix[0][c] + matrix[1][c]
    if said > 0:
        precision = matrix[c][c] / said
    else:
        precision = 0
    recall = matrix[c][c] / sum(matrix[c])
    print(round(precision, 4))
    print(round(recall, 4))


def main():
    readFolder(sys.argv[1], 0)
    readFolder(sys.argv[2], 1)
    printAccuracy()
    printPrecisionRecall(0)
    printPrecisionRecall(1)


main()
