# yaml-language-server: $schema=prviz.schema.json
# The four cells by name. This panel needs no data.
title: {en: "The confusion matrix", fr: "La matrice de confusion"}
subtitle:
  en: "Precision reads down the predicted-positive column; recall reads along the actual-positive row"
  fr: "La précision se lit dans la colonne des prédits positifs, le rappel dans la ligne des positifs réels"

words:
  positive: {en: Actual positive, fr: Positif réel}
  negative: {en: Actual negative, fr: Négatif réel}
  flagged: {en: Predicted positive, fr: Prédit positif}
  not_flagged: {en: Predicted negative, fr: Prédit négatif}

panels: [definitions]
