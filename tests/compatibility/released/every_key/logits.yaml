data: {labels: [true, false, true, false, false], scores: [3.2, 1e-3, -0.5, -2, -4.75]}
panels: pr_curve
story: {to: -1}
