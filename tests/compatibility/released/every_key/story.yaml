version: 1
title: {en: Twelve messages, fr: Douze messages}
subtitle: Typed into the scene
caption: "{model}: {tp} {fp} {fn} {tn}, {flagged} {flagged|message|messages} of {size} at {threshold}; {not_flagged} left."
alt: {en: A spam filter at eight thresholds, fr: Un filtre à huit seuils}
language: fr
theme: brand.yaml
data:
  name: {en: Filter, fr: Filtre}
  labels: [spam, spam, ham, spam, ham, spam, ham, ham, spam, ham, ham, ham]
  scores: [0.97, 0.9, 0.8, 0.7, 0.7, 0.55, 0.4, 0.33, 0.25, 0.2, 0.1, 0.02]
  names: [A, B, C, D, E, F, G, H, I, J, K, L]
  weights: [1, 2, 1, 1, 3, 1, 2, 1, 1, 4, 1, 2]
  positive: spam
words:
  items: messages
  item: message
  positive: Spam
  negative: {en: Wanted, fr: Voulu}
  flagged: Blocked
  not_flagged: Delivered
  score: Spam score
  tp: stopped
  fp: lost
  fn: let in
  tn: read
panels:
  rows:
    - [scores, matrix]
    - [{pr_curve: {band: 0.9, iso_f1: true, shade: true}}, {by_threshold: {f1: true, flagged: true}}]
story:
  - {to: 0.3, hold: 0.5, caption: "{positives} and {negatives}: {prevalence}, {share_flagged}."}
  - {to: recall >= 0.8, seconds: 0.1, name: wide, label: {en: Wide net, fr: Large}, spotlight: recall}
  - {to: precision >= 75%, seconds: 0.1, name: strict, spotlight: precision, caption: "{precision} {recall} {f1}"}
  - {to: flagged <= 5, seconds: 0, caption: {en: "{average_precision} {roc_auc}", fr: "{average_precision@1} {roc_auc}"}}
  - {to: flagged <= 50%, seconds: 0}
  - {to: best_f1, seconds: 0}
  - {to: min_cost, seconds: 0, caption: "{cost}"}
  - {to: "> 100%", seconds: 0}
costs: {fp: 5, fn: 2.5, currency: USD}
output:
  formats: [gif, mp4, webp, html, png, svg, pdf]
  path: figures
  size: 480x270
  text_scale: 1.1
  loop: false
  stops: true
  max_size: 5MB
