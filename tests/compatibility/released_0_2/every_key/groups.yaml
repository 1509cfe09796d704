data: {file: test.csv, label: truth, score: new, by: site, choose_on: validation.csv}
costs: {fp: 8, fn: amount, tp: -1, tn: 0.5}
caption: "{model@1} misses {fn@1}, and {model@2} {fn@2}."
axis: {scale: logit, from: 1%, to: 99%}
at: min_cost where flagged <= 50%
panels:
  - {scores: {style: histogram, title: Scores}}
  - {matrix: {title: Counts}}
  - {cost: {title: Costs}}
