"""Works out from the runs what the program does, and which known mistakes do the same."""
