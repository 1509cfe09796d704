# yaml-language-server: $schema=prviz.schema.json
# A made-up model learns: the classes slide apart, and the curve rises from no skill to perfect.
# For real epochs, give a table with `by: epoch` and use `sweep: {over: models}`.
title: {en: "A model that learns", fr: "Un modèle qui apprend"}
caption:
  en: "Average precision {average_precision}. At 50%, precision is {precision} and recall {recall}."
  fr: "Précision moyenne : {average_precision}. À 50 %, la précision vaut {precision} et le rappel {recall}."

data: {generate: overlap, size: 400, prevalence: 30%, seed: 9}

sweep: {over: separation, from: 0, to: 6, at: 50%, steps: 60}
