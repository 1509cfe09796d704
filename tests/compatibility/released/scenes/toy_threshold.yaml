# yaml-language-server: $schema=prviz.schema.json
# The ten patients at one threshold. Replace `at` with `sweep: {steps: 20}` to animate the table.
title: {en: "From probabilities to predictions", fr: "Des probabilités aux prédictions"}
subtitle: {en: "10 patients, 3 of them pregnant", fr: "10 patientes, dont 3 enceintes"}

data:
  names:  [A,    B,    C,    D,    E,    F,    G,    H,    I,    J]
  labels: [1,    0,    1,    0,    1,    0,    0,    0,    0,    0]
  scores: [0.95, 0.72, 0.58, 0.37, 0.24, 0.17, 0.13, 0.09, 0.05, 0.02]

words:
  items: {en: patients, fr: patientes}
  item: {en: patient, fr: patiente}
  positive: {en: Pregnant, fr: Enceinte}
  negative: {en: Not pregnant, fr: Pas enceinte}
  flagged: {en: Test positive, fr: Test positif}
  not_flagged: {en: Test negative, fr: Test négatif}
  score: {en: Probability, fr: Probabilité}

panels: [table, matrix]
at: 30%
