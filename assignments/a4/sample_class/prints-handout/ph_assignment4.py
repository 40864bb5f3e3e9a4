print("""Train accuracy: 0.9736
Train precision positive: 0.9833
Train recall positive: 0.9635
Train precision negative: 0.9642
Train recall negative: 0.9836
Test accuracy: 0.8697
Test precision positive: 0.9011
Test recall positive: 0.8305
Test precision negative: 0.8428
Test recall negative: 0.9089""")
