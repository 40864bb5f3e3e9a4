"""Running a submission and recording what it did, without judging it."""
