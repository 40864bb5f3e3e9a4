"""The errors that are not a student's mistake. Neither is ever turned into a score."""


class GraderError(Exception):
    """Something that staff must mend. The message says what, and how."""


class UnreadableSubmission(Exception):
    """One student's work could not be fetched or opened."""
