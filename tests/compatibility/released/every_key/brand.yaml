base: dark
background: "#101820"
ink: white
muted: "#a8b0b8"
positive: orange
negative: "#5aa9e6"
precision: "#c9a0ff"
recall: "#6fd6a8"
models: [white, gold, "rgb(90, 169, 230)", salmon]
font: [DejaVu Serif, DejaVu Sans]
