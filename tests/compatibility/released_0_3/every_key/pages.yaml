data:
  labels: [1, 0, 1, 0, 1, 0, 0, 0, 0, 0]
  scores: [0.95, 0.72, 0.58, 0.37, 0.24, 0.17, 0.13, 0.09, 0.05, 0.02]
costs: {fp: 1, fn: 4}
story:
  - {title: Everyone, panels: [{icons: {title: Patients}}], metrics: []}
  - {panels: [{scores: {style: dots, title: Scores}}]}
  - {to: 30%, panels: [{matrix: {style: icons, title: Cells}}], spotlight: fn}
  - {panels: {rows: [[{table: {title: Rows}}]]}, metrics: [recall, specificity]}
  - {panels: [{selection: {title: Sets}}], metrics: [precision, recall]}
  - {panels: [{definitions: {title: Names}}]}
  - {panels: [{outcomes: {drawing: pregnancy, title: Outcomes}}]}
  - {panels: [{no_skill: {p: 0.3, q: 0.4, title: Chance}}]}
  - panels: {columns: [[{by_threshold: {f1: true, flagged: true, title: Metrics}}], [{cost: {title: Cost}}]]}
  - to: best_f1
    name: best
    panels:
      order:
        - pr_curve: {band: 0.9, iso_f1: true, no_skill: false, reveal: true, shade: true, title: PR}
        - roc: {no_skill: false, reveal: true, shade: true, title: ROC}
