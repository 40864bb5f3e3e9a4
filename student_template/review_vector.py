"""A way to keep a review together with its true label. Use it if you find it helpful."""


class reviewVec:
    def __init__(self, text, correct_label):
        self.text = text
        self.correct_label = correct_label
