print("The prediction for file train/pos/1_7.txt is POSITIVE")
