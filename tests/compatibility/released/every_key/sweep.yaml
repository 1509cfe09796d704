title: ""
subtitle: ""
theme:
  base: brand.yaml
  background: "#202020"
  ink: ivory
  muted: silver
  positive: tomato
  negative: skyblue
  precision: violet
  recall: lightgreen
  models: khaki
  font: DejaVu Sans
data:
  - {file: cases.xlsx, name: Workbook, sheet: Test, label: outcome, score: 3, positive: ill, weight: count}
  - {generate: overlap, name: Overlap, size: 300, prevalence: 20%, separation: 2.5, seed: 7}
  - {generate: uniform, size: 200, prevalence: 0.4, seed: 1}
  - {generate: perfect}
panels:
  columns: [[scores, matrix], [pr_curve, roc], [by_threshold, cost]]
sweep: {from: 90%, to: 0.1, steps: 4, seconds: 0.4}
costs: {fp: 1, fn: 4, currency: beds}
output: {formats: webp, path: figures/models.webp, size: 480x270, max_size: 2000000}
