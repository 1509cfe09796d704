data: {file: test.csv, label: truth, score: [old, new]}
panels:
  - {pr_curve: {reveal: true, title: One curve}}
  - {roc: {reveal: true, title: Another}}
  - {by_threshold: {title: Both}}
story:
  - {to: 50%, model: old, hide: [precision], caption: "{model}: {precision}"}
  - {model: new, prevalence: 10%, seconds: 0.2}
