data: {file: grades.csv, label: grade, score: score, positive: good, negative: bad, keep_unscored: true}
panels: [{pr_curve: {no_skill: false}}, {roc: {no_skill: false, shade: true}}]
at: none
output: {for: print, size: 84mm}
