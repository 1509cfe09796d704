data: {file: test.csv, label: truth, score: partial, drop_missing: true}
logo: logo.png
at: best_f2 where recall >= 50%
panels:
  - {table: {title: Everyone}}
  - {selection: {title: Chosen}}
output: {svg_text: true}
words:
  items: Items
  item: Item
  positive: Positive
  negative: Negative
  flagged: Flagged
  not_flagged: Not Flagged
  score: Score
  tp: Tp
  fp: Fp
  fn: Fn
  tn: Tn
  tp_name: Tp Name
  fp_name: Fp Name
  fn_name: Fn Name
  tn_name: Tn Name
  tp_short: Tp Short
  fp_short: Fp Short
  fn_short: Fn Short
  tn_short: Tn Short
  threshold: Threshold
  precision: Precision
  recall: Recall
  specificity: Specificity
  npv: Npv
  fpr: Fpr
  accuracy: Accuracy
  balanced_accuracy: Balanced Accuracy
  f1: F1
  f2: F2
  mcc: Mcc
  margins: Margins
  share_flagged: Share Flagged
  prevalence: Prevalence
  separation: Separation
  average_precision: Average Precision
  ap: Ap
  auc: Auc
  no_skill: No Skill
  actual: Actual
  predicted: Predicted
  pr_curve: Pr Curve
  roc: Roc
  by_threshold: By Threshold
  cost: Cost
  cheapest: Cheapest
  median: Median
  lowest: Lowest
  highest: Highest
  models: Models
  model: Model
  name: Name
  prediction: Prediction
  reality: Reality
  outcome: Outcome
  selected: Selected
  not_selected: Not Selected
  relevant: Relevant
  not_relevant: Not Relevant
  undefined: Undefined
