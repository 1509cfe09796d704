data: {file: test.csv, label: truth, score: new}
language: lb.toml
story: explain
output: {for: video}
