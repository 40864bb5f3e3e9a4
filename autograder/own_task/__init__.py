"""A task that an instructor sets with a reference solution, data and a short rubric."""
