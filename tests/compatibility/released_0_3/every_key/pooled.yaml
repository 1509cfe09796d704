data: {file: test.csv, label: truth, score: new, by: site, pooled: true}
intervals: 0.95
caption: "Together they miss {fn}, and {model@1} misses {fn@1}."
at: recall >= 0.8
output: {for: column}
