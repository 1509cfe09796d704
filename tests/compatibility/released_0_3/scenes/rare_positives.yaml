# yaml-language-server: $schema=prviz.schema.json
# One made-up payment in a hundred is a fraud. ROC divides false alarms by the many negatives, and so hides them.
title: {en: "Rare positives: ROC looks fine, precision does not", fr: "Positifs rares : la courbe ROC rassure, pas la précision"}
caption:
  en: "Precision {precision}, recall {recall}."
  fr: "Précision {precision}, rappel {recall}."

data: {generate: overlap, size: 50000, prevalence: 1%, separation: 2}

words:
  items: {en: payments, fr: paiements}
  positive: {en: Fraud, fr: Fraude}
  negative: {en: Genuine, fr: Légitime}
  flagged: {en: Blocked, fr: Bloqué}
  not_flagged: {en: Accepted, fr: Accepté}

panels:
  rows:
    - [scores]
    - [matrix, roc, pr_curve]

story:
  - to: recall >= 80%
    spotlight: recall
    caption:
      en: "With a ROC AUC of {roc_auc}, catching {recall} of frauds looks easy."
      fr: "Avec une AUC de {roc_auc}, détecter {recall} des fraudes paraît facile."
  - to: recall >= 80%
    seconds: 0
    spotlight: precision
    caption:
      en: "But that blocks {fp} genuine payments for {tp} frauds: precision is {precision}."
      fr: "Mais cela bloque {fp} paiements légitimes pour {tp} fraudes : la précision est de {precision}."
  - to: precision >= 50%
    seconds: 2.4
    caption:
      en: "For half of the alerts to be right, recall must fall to {recall}."
      fr: "Pour qu’une alerte sur deux soit fondée, le rappel doit tomber à {recall}."
