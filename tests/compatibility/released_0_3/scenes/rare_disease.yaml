# yaml-language-server: $schema=prviz.schema.json
# A good test for a rare disease, in natural frequencies. The counts are made up, as a textbook's are.
data: {counts: {tp: 9, fp: 89, fn: 1, tn: 901}}

words:
  items: {en: people, fr: personnes}
  item: {en: person, fr: personne}
  positive: {en: Sick, fr: Malade}
  negative: {en: Healthy, fr: Sain}
  flagged: {en: Test positive, fr: Test positif}
  not_flagged: {en: Test negative, fr: Test négatif}
  tp: {en: detected, fr: détecté|détectés}
  fp: {en: false alarm|false alarms, fr: fausse alerte|fausses alertes}
  fn: {en: missed, fr: manqué|manqués}
  tn: {en: reassured, fr: rassuré|rassurés}
  recall: {en: Sensitivity, fr: Sensibilité}
  precision: {en: Chance of being sick, fr: Risque d’être malade}

story:
  - title: {en: A rare disease, fr: Une maladie rare}
    panels: [icons]
    caption:
      en: "Of {size} people, {positives} are sick."
      fr: "Sur {size} personnes, {positives} sont malades."
  - title: {en: Everyone is tested, fr: Tout le monde est testé}
    seconds: 0.8
    caption:
      en: "{tp} of the {positives} sick test positive. So do {fp} of the {negatives} healthy."
      fr: "Le test est positif pour {tp} malades sur {positives}, et pour {fp} personnes saines sur {negatives}."
  - title: {en: "Your test is positive. Are you sick?", fr: "Votre test est positif. Êtes-vous malade ?"}
    panels: [{matrix: {style: icons}}]
    metrics: [precision]
    spotlight: precision
    hide: [precision]
    caption:
      en: "You are one of the {flagged} who tested positive."
      fr: "Vous êtes l’une des {flagged} personnes au test positif."
  - title: {en: Probably not, fr: Probablement pas}
    spotlight: precision
    seconds: 0.6
    caption:
      en: "Only {tp} of the {flagged} are sick, because the healthy are so many."
      fr: "Seules {tp} de ces {flagged} personnes sont malades, tant les autres sont nombreuses."
