# yaml-language-server: $schema=prviz.schema.json
# As many customers and churners as in Telco Customer Churn, scored at random.
title: {en: "A model with no skill", fr: "Un modèle qui répond au hasard"}
caption:
  en: "{prevalence} of all customers churn. Among {flagged} flagged at random, the share is {precision}."
  fr: "{prevalence} des clients résilient. Parmi {flagged} {flagged|client tiré|clients tirés} au hasard, la part est de {precision}."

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
