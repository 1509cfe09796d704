# yaml-language-server: $schema=prviz.schema.json
# Why chance has a flat precision-recall curve. Remove p and q to show the formulas alone.
title:
  en: "What a model with no skill achieves"
  fr: "Ce que vaut un modèle non informatif"
  es: "Qué logra un modelo que decide al azar"
  de: "Was ein Zufallsmodell erreicht"
subtitle:
  en: "A share p is positive, and a share q is flagged without regard to the truth"
  fr: "Une proportion p des individus est positive ; le modèle en prédit positifs une proportion q, au hasard"
  es: "Una proporción p es positiva, y se señala una proporción q sin atender a la realidad"
  de: "Ein Anteil p ist positiv, und ein Anteil q wird zufällig markiert"

panels:
  - no_skill: {p: 0.27, q: 0.4}
