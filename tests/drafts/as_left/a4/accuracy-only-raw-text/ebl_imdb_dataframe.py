import sys
import os
import pandas

everything = []

def addFolder(where, label, kind):
    for name in os.listdir(where):
        if name[-3:] == 'txt':
            f = open(where + '/' + name, encoding='utf-8')
            everything.append({'file': name, 'label': label, 'type': kind, 'review': f.read()})
            # clean it here
            f.close()

addFolder(sys.argv[3], 1, 'test')
addFolder(sys.argv[4], 0, 'test')
addFolder(sys.argv[1], 1, 'train')
addFolder(sys.argv[2], 0, 'train')
print(len(everything))
pandas.DataFrame(everything).to_csv('my_imdb_dataframe.csv')
