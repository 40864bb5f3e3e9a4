print(0.85)
print(0.8571)
print(0.75)
print(0.84)
