# yaml-language-server: $schema=prviz.schema.json
# What each outcome does to the two metrics. Edit the words to tell it about spam, fraud or anything else.
title: {en: "Four outcomes of a pregnancy test", fr: "Les quatre résultats possibles d’un test de grossesse"}

words:
  positive: {en: Pregnant, fr: Enceinte}
  negative: {en: Not pregnant, fr: Pas enceinte}
  flagged: {en: The test says pregnant, fr: Le test est positif}
  not_flagged: {en: The test says not pregnant, fr: Le test est négatif}
  tp: {en: The pregnancy is detected, fr: La grossesse est détectée}
  fp: {en: A pregnancy is announced by mistake, fr: Une grossesse est annoncée à tort}
  fn: {en: The pregnancy goes unnoticed, fr: La grossesse passe inaperçue}
  tn: {en: A pregnancy is rightly ruled out, fr: La grossesse est écartée à juste titre}

panels: [outcomes]
