data: {generate: overlap, size: 200}
panels: [scores, matrix]
story: [{to: 50%, separation: 1}, {separation: 3, seconds: 0.2}]
