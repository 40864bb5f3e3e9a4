"""Your classifier misses words that have capitals

"Vote" and "VOTE" are the same word as "vote". To Python they are three different texts.
"""


def classify(text):
    words = re.findall("[A-Za-z]+", text)
    return "political" if any(keyword in words for keyword in KEYWORDS) else "other"
