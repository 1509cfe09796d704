# yaml-language-server: $schema=prviz.schema.json
# The built-in lesson, from the individuals to the curve. The scores are XGBoost's, on IBM's Telco Customer Churn sample.
title: {en: "Who is about to leave?", fr: "Qui va résilier ?"}

data: {file: data/telco_scores.csv, label: label, score: score}

words:
  items: {en: customers, fr: clients}
  item: {en: customer, fr: client}
  positive: {en: Leaving, fr: Partant}
  negative: {en: Staying, fr: Fidèle}
  flagged: {en: Phoned, fr: Appelé}
  not_flagged: {en: Not phoned, fr: Non appelé}
  score: {en: Predicted probability of leaving, fr: Probabilité prédite de résiliation}

story: explain
