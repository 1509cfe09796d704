# yaml-language-server: $schema=prviz.schema.json
# A made-up fraud model over twelve months. With your own table, write `data: {file: scores.csv, by: month}`.
title: {en: "The model is wearing out", fr: "Le modèle s’use"}
caption:
  en: "It caught {recall@1} of the fraud in its first month, and {recall@-1} in its last."
  fr: "Il repérait {recall@1} des fraudes le premier mois, contre {recall@-1} le dernier."

data:
  - {name: 2025-01, generate: overlap, size: 5000, prevalence: 5%, separation: 3.4, seed: 1}
  - {name: 2025-02, generate: overlap, size: 5000, prevalence: 5%, separation: 3.4, seed: 2}
  - {name: 2025-03, generate: overlap, size: 5000, prevalence: 5%, separation: 3.3, seed: 3}
  - {name: 2025-04, generate: overlap, size: 5000, prevalence: 5%, separation: 3.3, seed: 4}
  - {name: 2025-05, generate: overlap, size: 5000, prevalence: 5%, separation: 3.2, seed: 5}
  - {name: 2025-06, generate: overlap, size: 5000, prevalence: 5%, separation: 3.0, seed: 6}
  - {name: 2025-07, generate: overlap, size: 5000, prevalence: 5%, separation: 2.9, seed: 7}
  - {name: 2025-08, generate: overlap, size: 5000, prevalence: 5%, separation: 2.7, seed: 8}
  - {name: 2025-09, generate: overlap, size: 5000, prevalence: 5%, separation: 2.5, seed: 9}
  - {name: 2025-10, generate: overlap, size: 5000, prevalence: 5%, separation: 2.4, seed: 10}
  - {name: 2025-11, generate: overlap, size: 5000, prevalence: 5%, separation: 2.2, seed: 11}
  - {name: 2025-12, generate: overlap, size: 5000, prevalence: 5%, separation: 2.1, seed: 12}

words:
  items: {en: payments, fr: paiements}
  item: {en: payment, fr: paiement}
  model: {en: month, fr: mois}
  models: {en: months, fr: mois}
  positive: {en: Fraud, fr: Fraude}
  negative: {en: Genuine, fr: Légitime}

at: 70%
intervals: 95%
