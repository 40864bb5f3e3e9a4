"""Everything about classifying film reviews: the data, the answers, the checks and the wording."""
