# yaml-language-server: $schema=prviz.schema.json
# XGBoost's predictions for a test set of Telco Customer Churn, IBM's sample data about a fictional company.
title: {en: "Who is about to leave?", fr: "Qui va résilier ?"}
caption:
  en: "We call {flagged} {flagged|customer|customers}: {tp} would have left, and we miss {fn}."
  fr: "Clients appelés : {flagged}. Départs repérés : {tp}, manqués : {fn}."

data: {file: data/telco_scores.csv, label: label, score: score}

words:
  items: {en: customers, fr: clients}
  item: {en: customer, fr: client}
  positive: {en: Churns, fr: Résilie}
  negative: {en: Stays, fr: Reste}
  flagged: {en: Called, fr: Appelé}
  not_flagged: {en: Not called, fr: Non appelé}
  score: {en: Predicted probability of churn, fr: Probabilité prédite de résiliation}
  tp: {en: caught, fr: repéré|repérés}
  fp: {en: false alarm|false alarms, fr: fausse alerte|fausses alertes}
  fn: {en: missed, fr: manqué|manqués}
  tn: {en: left alone, fr: fidèle|fidèles}

output: {formats: [gif, mp4]}
