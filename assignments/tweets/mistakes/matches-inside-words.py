"""Your classifier finds keywords inside other words

"taxi" is not "tax". Asking whether a keyword is in a text is not the same as asking whether it is
one of the text's words.
"""


def classify(text):
    return "political" if any(keyword in text.lower() for keyword in KEYWORDS) else "other"
