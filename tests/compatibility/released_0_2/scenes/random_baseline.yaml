# yaml-language-server: $schema=prviz.schema.json
# As many customers and churners as in Telco Customer Churn, scored at random.
title: {en: "A model with no skill", fr: "Un modèle qui répond au hasard"}
caption:
  en: "Precision hovers around {prevalence}, and swings when few customers are flagged (now {flagged})."
  fr: "La précision reste proche de {prevalence}, et fluctue quand peu de clients sont signalés (ici {flagged})."

data: {generate: uniform, size: 7043, prevalence: 0.2654, seed: 3}

words:
  items: {en: customers, fr: clients}
  item: {en: customer, fr: client}
  positive: {en: Churns, fr: Résilie}
  negative: {en: Stays, fr: Reste}
  score: {en: Random score, fr: Score aléatoire}

# The band shows how uncertain precision is where it rests on few customers.
panels: [scores, matrix, {pr_curve: {band: 0.95}}, by_threshold]
output: {formats: [gif, mp4]}
