# yaml-language-server: $schema=prviz.schema.json
# Which threshold is cheapest when positives are rare? The payments and the costs are made up.
title: {en: "Which payments should we review?", fr: "Quels paiements faut-il vérifier ?"}
caption:
  en: "{flagged} {flagged|review catches|reviews catch} {tp} of {positives} frauds, at a total cost of {cost}."
  fr: "{flagged} {flagged|vérification|vérifications}, {tp} fraudes sur {positives} interceptées : {cost} au total."
source: {en: "Source: simulated payments.", fr: "Source : paiements simulés."}

# Like a real fraud model's, nearly all of these scores are under 1%. The axis adapts by itself.
data: {generate: overlap, size: 200000, prevalence: 0.4%, separation: 3.2, calibrated: true}
costs: {fp: 8, fn: 200, currency: EUR}  # a needless review; a missed fraud

words:
  items: {en: payments, fr: paiements}
  positive: {en: Fraud, fr: Fraude}
  negative: {en: Genuine, fr: Légitime}
  flagged: {en: Reviewed, fr: Vérifié}
  not_flagged: {en: Passed, fr: Accepté}
  score: {en: Fraud score, fr: Score de fraude}
  tp: {en: caught, fr: interceptée|interceptées}
  fp: {en: false alarm|false alarms, fr: fausse alerte|fausses alertes}
  fn: {en: missed, fr: manquée|manquées}
  tn: {en: left alone, fr: accepté|acceptés}

panels: [scores, matrix, pr_curve, cost]
at: min_cost
