import sys,os
tp=fp=tn=fn=0
np_=0 # number of pos
nn_=0 # number of neg
def f(x):
    a=open(x,encoding='utf-8').read().split()
    #a=a.strip(string.punctuation)  AttributeError list
    #a=re.sub('[.,!]','',a)
    return a.count('good')-a.count('bad')
for i in os.listdir(sys.argv[1]):
    np_+=1
    r=f(sys.argv[1]+os.sep+i)
    if r>0:tp+=1
    if r<0:fn+=1
for i in os.listdir(sys.argv[2]):
    nn_+=1
    r=f(sys.argv[2]+os.sep+i)
    if r<0:tn+=1
    if r>0:fp+=1
print('%.4f'%((tp+tn)/(np_+nn_)))
print('%.4f'%(tp/(tp+fp)))
print('%.4f'%(tp/np_))
print('%.4f'%(tn/(tn+fn)))
print('%.4f'%(tn/nn_))
#matches tiny test :)
