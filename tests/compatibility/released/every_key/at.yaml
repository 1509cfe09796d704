theme: dark
data: {file: cases.csv, label: 1, score: old, positive: ill}
panels: {order: [table, selection, {roc: {}}, cost]}
at: min_cost
costs: {fp: 3, fn: 10}
