# yaml-language-server: $schema=prviz.schema.json
# Three models, each on 2,113 customers of whom 561 churn. XGBoost's are from IBM's Telco Customer Churn sample.
title: {en: "Three models, the same job", fr: "Trois modèles, une même tâche"}
caption:
  en: "Churners found: {tp@1} (perfect), {tp@2} (XGBoost), {tp@3} (random)."
  fr: "Départs repérés : {tp@1} (parfait), {tp@2} (XGBoost), {tp@3} (aléatoire)."

data:
  - {name: {en: Perfect, fr: Parfait}, generate: perfect, size: 2113, prevalence: 0.2655}
  - {name: XGBoost, file: data/telco_scores.csv, label: label, score: score}
  - {name: {en: Random, fr: Aléatoire}, generate: uniform, size: 2113, prevalence: 0.2655, seed: 3}

words:
  items: {en: customers, fr: clients}
  item: {en: customer, fr: client}
  positive: {en: Churns, fr: Résilie}
  negative: {en: Stays, fr: Reste}

panels: [scores, matrix, pr_curve]

# A rule finds each model's own threshold. {fp@2} is the second model's value.
story:
  - to: 50%
    caption:
      en: "One threshold, three effects. Flagged: {flagged@1} (perfect), {flagged@2} (XGBoost), {flagged@3} (random)."
      fr: "Un même seuil, trois effets. Prédits positifs : {flagged@1} (parfait), {flagged@2} (XGBoost), {flagged@3} (aléatoire)."
  - to: recall >= 80%
    caption:
      en: "Best precision with recall of 80% or more: {precision@1} (perfect), {precision@2} (XGBoost), {precision@3} (random)."
      fr: "Meilleure précision pour un rappel d’au moins 80 % : {precision@1} (parfait), {precision@2} (XGBoost), {precision@3} (aléatoire)."
  - to: flagged <= 300
    caption:
      en: "Churners found in 300 calls: {tp@1} (perfect), {tp@2} (XGBoost), {tp@3} (random)."
      fr: "Départs repérés en 300 appels : {tp@1} (parfait), {tp@2} (XGBoost), {tp@3} (aléatoire)."
