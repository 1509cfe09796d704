# yaml-language-server: $schema=prviz.schema.json
# The same model and threshold as churn gets rare: precision falls, while recall and ROC stay still.
# The scores are XGBoost's, on IBM's Telco Customer Churn sample.
title: {en: "The same model, as churn gets rare", fr: "Le même modèle, quand les départs se font rares"}
caption:
  en: "When {prevalence} of customers churn, recall is still {recall}, and precision is {precision}."
  fr: "Avec {prevalence} de départs, le rappel reste à {recall}, et la précision vaut {precision}."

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
  fp: {en: wasted, fr: inutile|inutiles}
  fn: {en: missed, fr: manqué|manqués}
  tn: {en: loyal, fr: fidèle|fidèles}

panels:
  rows:
    - [scores]
    - [matrix, pr_curve, roc]

sweep: {over: prevalence, from: 50%, to: 1%, at: 0.5, steps: 50}
