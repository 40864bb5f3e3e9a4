"""Your classifier lets punctuation stick to words

Cutting a tweet at its spaces leaves "#vote" and "vote!" as they are, and neither is a keyword.
"""


def classify(text):
    words = text.lower().split()
    return "political" if any(keyword in words for keyword in KEYWORDS) else "other"
