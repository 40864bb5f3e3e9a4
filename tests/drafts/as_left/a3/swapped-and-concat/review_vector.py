class reviewVec:
    def __init__(self, text, correct_label):
        self.text = text
        self.correct_label = correct_label
