# yaml-language-server: $schema=prviz.schema.json
# Churners are offered a discount. Which threshold to use depends on what must not be lost.
# The scores are XGBoost's, on IBM's Telco Customer Churn sample. The costs are made up.
title: {en: "Who gets the discount?", fr: "À qui offrir la remise ?"}
caption:
  en: "{flagged} {flagged|offer|offers}, {fn} {fn|churner|churners} missed: {cost}."
  fr: "{flagged} {flagged|offre|offres}, {fn} {fn|départ manqué|départs manqués} : {cost}."

data: {file: data/telco_scores.csv, label: label, score: score}
costs: {fp: 30, fn: 60, currency: EUR}  # a needless discount; a lost customer

words:
  items: {en: customers, fr: clients}
  item: {en: customer, fr: client}
  positive: {en: Churns, fr: Résilie}
  negative: {en: Stays, fr: Reste}
  flagged: {en: Discount, fr: Remise}
  not_flagged: {en: No discount, fr: Sans remise}
  score: {en: Predicted probability of churn, fr: Probabilité prédite de résiliation}
  tp: {en: reached, fr: repéré|repérés}
  fp: {en: wasted, fr: inutile|inutiles}
  fn: {en: missed, fr: manqué|manqués}
  tn: {en: left alone, fr: fidèle|fidèles}

panels: [scores, matrix, pr_curve, cost]

story:
  - to: 50%
    caption:
      en: "The default threshold misses {fn} of {positives} churners, and costs {cost}."
      fr: "Au seuil par défaut, {fn} départs sur {positives} nous échappent. Coût : {cost}."
  - to: recall >= 95%
    name: keep-customers
    label: {en: Customers first, fr: Priorité aux clients}
    spotlight: recall
    caption:
      en: "Customers first: we reach {recall} of churners, but waste {fp} discounts."
      fr: "Priorité aux clients : {recall} des départs sont repérés, mais {fp} remises sont gaspillées."
  - to: precision >= 80%
    name: keep-margin
    label: {en: Margin first, fr: Priorité à la marge}
    spotlight: precision
    seconds: 2.4
    caption:
      en: "Margin first: {precision} of discounts are useful, but we miss {fn} churners."
      fr: "Priorité à la marge : {precision} des remises sont utiles, mais {fn} départs sont manqués."
  - to: min_cost
    name: cheapest
    label: {en: Cheapest, fr: Coût minimal}
    seconds: 2
    caption:
      en: "The cheapest threshold is {threshold}: {cost}, with precision {precision} and recall {recall}."
      fr: "Le coût est minimal ({cost}) au seuil de {threshold}, pour une précision de {precision} et un rappel de {recall}."
