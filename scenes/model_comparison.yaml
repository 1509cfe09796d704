# yaml-language-server: $schema=prviz.schema.json
# Two models on the same customers of IBM's Telco Customer Churn sample. The simple one knows only tenure and price.
title: {en: "Is the new model better?", fr: "Le nouveau modèle est-il meilleur ?"}

data: {file: data/telco_two_models.csv, label: label, score: [Simple, XGBoost]}
intervals: 95%

words:
  items: {en: customers, fr: clients}
  item: {en: customer, fr: client}
  positive: {en: Churns, fr: Résilie}
  negative: {en: Stays, fr: Reste}
  tp: {en: caught, fr: repéré|repérés}
  fp: {en: false alarm|false alarms, fr: fausse alerte|fausses alertes}
  fn: {en: missed, fr: manqué|manqués}
  tn: {en: left alone, fr: fidèle|fidèles}

# A rule finds each model's own threshold. {fp@2} is the second model's value.
story:
  - to: 50%
    panels: [scores, pr_curve]
    caption:
      en: "At one threshold, the simple model would call {flagged@1} customers, and XGBoost {flagged@2}."
      fr: "Au même seuil, le modèle simple ferait appeler {flagged@1} clients, et XGBoost {flagged@2}."
  - to: flagged <= 800
    caption:
      en: "For a fair test, give each the same budget: 800 calls."
      fr: "Pour bien comparer, donnons à chacun le même budget : 800 appels."
  - panels: [matrix]
    caption:
      en: "With 800 calls each, XGBoost catches {tp@2 - tp@1} more churners."
      fr: "Avec 800 appels chacun, XGBoost repère {tp@2 - tp@1} départs de plus."
