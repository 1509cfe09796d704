# yaml-language-server: $schema=prviz.schema.json
# Sixty made-up items, of which a model selects some.
title: {en: "Selected or relevant?", fr: "Sélectionné ou pertinent ?"}
subtitle:
  en: "The same numerator, the true positives, over two different denominators"
  fr: "Un même numérateur, les vrais positifs, et deux dénominateurs différents"

# One row for each region, weighted by how many items it holds.
data:
  labels:  [1,   1,   0,   0]
  scores:  [0.9, 0.1, 0.9, 0.1]
  weights: [12,  8,   4,   36]

words:
  items: {en: items, fr: éléments}
  tp: {en: true positives, fr: vrais positifs}
  fp: {en: false positives, fr: faux positifs}
  fn: {en: false negatives, fr: faux négatifs}
  tn: {en: true negatives, fr: vrais négatifs}

panels: [selection]
at: 0.5
