# yaml-language-server: $schema=prviz.schema.json
# The built-in lesson where positives are rare: one payment in 250 is a fraud. The scores are simulated.
title: {en: "Which payments are fraud?", fr: "Quels paiements sont frauduleux ?"}

data: {generate: overlap, size: 200000, prevalence: 0.4%, separation: 3.2, calibrated: true}

words:
  items: {en: payments, fr: paiements}
  item: {en: payment, fr: paiement}
  positive: {en: Fraud, fr: Fraude}
  negative: {en: Genuine, fr: Honnête}

story: explain
