# yaml-language-server: $schema=prviz.schema.json
# What each outcome does to the two metrics. For spam, fraud or anything else, edit the words and remove `drawing`.
title:
  en: "Four outcomes of a pregnancy test"
  fr: "Les quatre résultats possibles d’un test de grossesse"
  es: "Los cuatro resultados de una prueba de embarazo"
  de: "Vier Ergebnisse eines Schwangerschaftstests"

words:
  positive: {en: Pregnant, fr: Enceinte, es: Embarazada, de: Schwanger}
  negative: {en: Not pregnant, fr: Pas enceinte, es: No embarazada, de: Nicht schwanger}
  flagged: {en: The test says pregnant, fr: Le test est positif, es: La prueba da positivo, de: Der Test ist positiv}
  not_flagged:
    en: The test says not pregnant
    fr: Le test est négatif
    es: La prueba da negativo
    de: Der Test ist negativ
  tp:
    en: The pregnancy is detected
    fr: La grossesse est détectée
    es: Se detecta el embarazo
    de: Die Schwangerschaft wird erkannt
  fp:
    en: A pregnancy is announced by mistake
    fr: Une grossesse est annoncée à tort
    es: Se anuncia un embarazo por error
    de: Eine Schwangerschaft wird irrtümlich angezeigt
  fn:
    en: The pregnancy goes unnoticed
    fr: La grossesse passe inaperçue
    es: El embarazo pasa inadvertido
    de: Die Schwangerschaft bleibt unbemerkt
  tn:
    en: A pregnancy is rightly ruled out
    fr: La grossesse est écartée à juste titre
    es: Se descarta el embarazo con razón
    de: Eine Schwangerschaft wird zu Recht verneint

panels:
  - outcomes: {drawing: pregnancy}
