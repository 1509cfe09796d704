# yaml-language-server: $schema=prviz.schema.json
# Ten made-up patients, three of them pregnant. With so few rows, the sweep lingers each time one crosses.
title: {en: "Ten patients, one threshold", fr: "Dix patientes, un seuil"}
subtitle: {en: "10 patients, 3 of them pregnant", fr: "10 patientes, dont 3 enceintes"}
caption:
  en: "At {threshold}, {flagged} {flagged|test is|tests are} positive: precision {precision}, recall {recall}."
  fr: "À {threshold}, {flagged} {flagged|test positif|tests positifs} : précision {precision}, rappel {recall}."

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
  score: {en: Predicted probability of pregnancy, fr: Probabilité prédite de grossesse}

sweep: {steps: 50, seconds: 20}
output: {formats: [gif, mp4]}
