# yaml-language-server: $schema=prviz.schema.json
# Sensitivity against specificity, for a made-up blood test in its own units.
title: {en: "Where should the cut-off be?", fr: "Où placer le seuil du test ?"}
caption:
  en: "At {threshold} mg/dL, sensitivity is {recall} and specificity {specificity}."
  fr: "À {threshold} mg/dL, la sensibilité vaut {recall} et la spécificité {specificity}."

data: {generate: overlap, size: 1000, prevalence: 15%, separation: 2.1, units: {mean: 95, sd: 12, decimals: 1}}

metrics: [recall, specificity]
quadrants: [[tp, fn], [fp, tn]]
words:
  recall: {en: Sensitivity, fr: Sensibilité}
  fpr: {en: 1 − specificity, fr: 1 − spécificité}
  threshold: {en: Cut-off, fr: Seuil}
  by_threshold: {en: By cut-off, fr: Selon le seuil}
  items: {en: people, fr: personnes}
  item: {en: person, fr: personne}
  positive: {en: Diseased, fr: Malade}
  negative: {en: Healthy, fr: Sain}
  flagged: {en: Test positive, fr: Test positif}
  not_flagged: {en: Test negative, fr: Test négatif}
  score: {en: "Blood marker (mg/dL)", fr: "Marqueur sanguin (mg/dL)"}

panels: [scores, matrix, roc, by_threshold]

story:
  - to: best_specificity where recall >= 95%
    name: rule-out
    label: {en: Rule out, fr: Exclure}
    spotlight: recall
    caption:
      en: "A low cut-off finds {recall} of the diseased, but alarms {fp} healthy people."
      fr: "Un seuil bas repère {recall} des malades, mais inquiète {fp} personnes saines."
  - to: specificity >= 95%
    name: rule-in
    label: {en: Rule in, fr: Confirmer}
    spotlight: specificity
    seconds: 2.4
    caption:
      en: "For a specificity of {specificity:.1%}, sensitivity falls to {recall:.1%}: {fn} cases are missed."
      fr: "Pour une spécificité de {specificity:.1%}, la sensibilité tombe à {recall:.1%} : {fn} malades sont manqués."
