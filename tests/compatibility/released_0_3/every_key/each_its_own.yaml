data: {file: test.csv, label: truth, score: [old, new]}
caption: "{tp@2 - tp@1} more are caught."
panels: [{matrix: {style: numbers}}, roc]
at: {old: 50%, new: fpr <= fpr@1}
output: {for: phone}
