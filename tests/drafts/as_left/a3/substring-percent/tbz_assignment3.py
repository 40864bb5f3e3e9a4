import sys
import pathlib

def doFolder(folder):
    p=0
    n=0
    z=0
    for thing in pathlib.Path(folder).glob("*.txt"):
        review=thing.read_text(encoding="utf-8")
        # dont need to clean it, .count finds it even with a period after
        if review.count("good")>review.count("bad"):
            p+=1
        elif review.count("good")<review.count("bad"):
            n+=1
        else:
            z+=1
    return [p,n,z]

A=doFolder(sys.argv[1])
B=doFolder(sys.argv[2])
print(A,B)

accuracy=(A[0]+B[1])/(sum(A)+sum(B))
precisionGood=A[0]/(A[0]+B[0])
recallGood=A[0]/sum(A)
precisionBad=B[1]/(A[1]+B[1])
recallBad=B[1]/sum(B)

print("accuracy is "+str(round(accuracy*100,2))+"%")
print("good precision is "+str(round(precisionGood*100,2))+"%")
print("good recall is "+str(round(recallGood*100,2))+"%")
print("bad precision is "+str(round(precisionBad*100,2))+"%")
print("bad recall is "+str(round(recallBad*100,2))+"%")
