"""Works out from the runs what a program does, and which known mistakes do the same."""
