# yaml-language-server: $schema=prviz.schema.json
# The ten patients at one threshold. Replace `at` with `sweep: {steps: 20}` to animate the table.
title:
  en: "From probabilities to predictions"
  fr: "Des probabilités aux prédictions"
  es: "De las probabilidades a las predicciones"
  de: "Von Wahrscheinlichkeiten zu Vorhersagen"
subtitle:
  en: "10 patients, 3 of them pregnant"
  fr: "10 patientes, dont 3 enceintes"
  es: "10 pacientes, 3 de ellas embarazadas"
  de: "10 Patientinnen, 3 davon schwanger"

data:
  names:  [A,    B,    C,    D,    E,    F,    G,    H,    I,    J]
  labels: [1,    0,    1,    0,    1,    0,    0,    0,    0,    0]
  scores: [0.95, 0.72, 0.58, 0.37, 0.24, 0.17, 0.13, 0.09, 0.05, 0.02]

words:
  items: {en: patients, fr: patientes, es: pacientes, de: Patientinnen}
  item: {en: patient, fr: patiente, es: paciente, de: Patientin}
  positive: {en: Pregnant, fr: Enceinte, es: Embarazada, de: Schwanger}
  negative: {en: Not pregnant, fr: Pas enceinte, es: No embarazada, de: Nicht schwanger}
  flagged: {en: Test positive, fr: Test positif, es: Prueba positiva, de: Test positiv}
  not_flagged: {en: Test negative, fr: Test négatif, es: Prueba negativa, de: Test negativ}
  score: {en: Probability, fr: Probabilité, es: Probabilidad, de: Wahrsch.}

panels: [table, matrix]
at: 30%
