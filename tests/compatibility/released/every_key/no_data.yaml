panels: [{definitions: {}}, {outcomes: {}}, {no_skill: {p: 30%, q: 0.5}}]
