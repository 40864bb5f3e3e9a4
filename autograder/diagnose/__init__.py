"""Working out from the observations what a program does, and why."""
