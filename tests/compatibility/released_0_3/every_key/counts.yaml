data: {counts: {tp: 18, fp: 40, fn: 2, tn: 340}, name: Test}
intervals: 0.9
title: "{flagged} test positive"
panels: [{icons: {title: Everyone}}, {matrix: {style: icons}}]
output: {for: slide, formats: [png, pptx]}
