data:
  - {file: test.csv, name: Sure, label: truth, score: sure, confidence_in: predicted}
  - {file: test.csv, name: Low, label: truth, score: p_value, lower_is_positive: true}
panels: [matrix, pr_curve]
at: best_f1
