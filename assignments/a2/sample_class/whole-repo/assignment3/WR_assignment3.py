import sys

print("The prediction comes later for", sys.argv[1:])
