import sys, os, string

def run(argv):
    # rows = what it really is, columns = what i said (good, bad, none)
    M = [[0, 0, 0],
         [0, 0, 0]]
    for row in range(2):
        folder = argv[row + 1]
        for root, dirs, files in os.walk(folder):
            for f in files:
                if f.endswith(".txt") == True:
                    x = open(os.path.join(root, f), encoding="utf-8").read()
                    x = x.translate(x.maketrans("", "", string.punctuation)).split()
                    if x.count("good") > x.count("bad"):
                        col = 0
                    elif x.count("good") < x.count("bad"):
                        col = 1
                    else:
                        col = 2
                    M[row][col] += 1
    # print(M)

    accuracy = (M[0][0] + M[1][1]) / (sum(M[0]) + sum(M[1]))
    print(round(accuracy, 4))

    good_precision = M[0][0] / (M[0][0] + M[1][0])
    print(round(good_precision, 4))

    bad_precision = M[1][1] / (M[0][1] + M[1][1])

    #good_recall = M[0][0] / (M[
    print(round(good_recall, 4))
    print(round(bad_precision, 4))
    print(round(bad_recall, 4))

run(sys.argv)
