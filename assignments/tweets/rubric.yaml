version: 1
title: Political tweets
task:
  labels: [political, other]
  classifier: classify
  outputs: [accuracy, precision_political, recall_political, f1_macro]
reference: reference
starter: starter
mistakes: mistakes
files:
  program: ["*tweets*.py"]
datasets:
  - {id: practice, csv: data/practice.csv}
  - {id: final, csv: data/final.csv, hidden: true}
