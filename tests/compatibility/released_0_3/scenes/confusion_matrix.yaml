# yaml-language-server: $schema=prviz.schema.json
# The four cells by name. This panel needs no data.
title: {en: The confusion matrix, fr: La matrice de confusion, es: La matriz de confusión, de: Die Konfusionsmatrix}
subtitle:
  en: "Precision reads down the predicted-positive column; recall reads along the actual-positive row"
  fr: "La précision se lit dans la colonne des prédits positifs, le rappel dans la ligne des positifs réels"
  es: "La precisión se lee en la columna de los predichos positivos; la exhaustividad, en la fila de los positivos reales"
  de: "Die Präzision steht in der Spalte der positiven Vorhersagen, die Trefferquote in der Zeile der wirklich Positiven"

words:
  flagged: {en: Positive, fr: Positif, es: Positivo, de: Positiv}
  not_flagged: {en: Negative, fr: Négatif, es: Negativo, de: Negativ}

panels: [definitions]
