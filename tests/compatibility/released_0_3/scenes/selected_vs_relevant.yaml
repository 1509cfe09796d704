# yaml-language-server: $schema=prviz.schema.json
# Sixty made-up items, of which a model selects some.
title:
  en: "Selected or relevant?"
  fr: "Sélectionné ou pertinent ?"
  es: "¿Seleccionado o relevante?"
  de: "Ausgewählt oder relevant?"
subtitle:
  en: "The same numerator, the true positives, over two different denominators"
  fr: "Un même numérateur, les vrais positifs, et deux dénominateurs différents"
  es: "El mismo numerador, los verdaderos positivos, sobre dos denominadores distintos"
  de: "Derselbe Zähler, die richtig Positiven, über zwei verschiedenen Nennern"

# One row for each region, weighted by how many items it holds.
data:
  labels:  [1,   1,   0,   0]
  scores:  [0.9, 0.1, 0.9, 0.1]
  weights: [12,  8,   4,   36]

words:
  items: {en: items, fr: éléments, es: elementos, de: Elemente}

panels: [selection]
at: 0.5
