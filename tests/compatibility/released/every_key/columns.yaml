theme: {base: light}
data: {file: cases.csv, label: outcome, score: [old, new], positive: ill, weight: count}
panels: [{scores: {}}, {matrix: {}}, {cost: {}}]
sweep: {steps: scores}
costs: {fp: 2, fn: 3, currency: EUR}
output: {size: [480, 480]}
