# yaml-language-server: $schema=prviz.schema.json
# A model that separates the classes: no negative scores above 40%, and no positive below 60%.
title: {en: "A perfect model", fr: "Un modèle parfait"}
caption:
  en: "Precision {precision}, recall {recall}."
  fr: "Précision {precision}, rappel {recall}."

data: {generate: perfect, size: 1000, prevalence: 0.2654}

# One stop in each of the three regimes, between the two ends. A still shows the last stop.
story:
  - {to: 0, hold: 1.2}
  - to: 20%
    caption:
      en: "Below the gap, recall is {recall}, but false positives pull precision down to {precision}."
      fr: "Seuil trop bas : le rappel vaut {recall}, mais les faux positifs ramènent la précision à {precision}."
  - to: 50%
    seconds: 2
    caption:
      en: "Inside the gap there is no mistake: precision and recall are both {recall}."
      fr: "Entre les deux classes, aucune erreur : la précision et le rappel valent {recall}."
  - to: 80%
    seconds: 2
    caption:
      en: "Above the gap, precision is {precision}, but missed positives pull recall down to {recall}."
      fr: "Seuil trop haut : la précision vaut {precision}, mais les positifs manqués ramènent le rappel à {recall}."
  - {to: 100%, hold: 1.2}
  - to: 50%
    caption:
      en: "Only a perfect model has such a threshold: precision {precision}, and recall {recall}."
      fr: "Seul un modèle parfait offre un tel seuil : précision de {precision} et rappel de {recall}."

output: {formats: [gif, mp4]}
