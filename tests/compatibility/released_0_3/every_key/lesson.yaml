# yaml-language-server: $schema=prviz.schema.json
# The thresholds and the wording were chosen for this data. If it changes, check that each caption still holds.
data:
  file: test.csv
  label: truth
  score: new

# Shown while the threshold moves.
caption: "At {threshold}, precision is {precision} and recall is {recall}."

story:
  - title: "What are we looking for?"
    panels: ["icons"]
    caption: "We want to find the {positives} of {size} cases that belong to “Positive”."
    hold: 3.56
  - title: "A model gives each one a score"
    panels: ["scores"]
    caption: "The group “Positive” tends to score higher, but the two overlap."
    seconds: 1.6
    hold: 3.72
  - title: "A threshold makes the decision"
    to: "50%"
    caption: "A score of {threshold} or higher means “Flagged”. So we pick {flagged} of the {size}."
    seconds: 0.6
    hold: 3.8
  - title: "Four things can happen"
    panels: [{"matrix": {"style": "icons"}}]
    metrics: []
    caption: "There are two kinds of mistake: {fp} {fp|false positive|false positives}, and {fn} {fn|false negative|false negatives}."
    seconds: 1.6
    hold: 4.04
  - title: "Precision: how often are we right?"
    metrics: ["precision"]
    spotlight: "precision"
    caption: "We picked {flagged}, and were right about {tp} of them. That is {precision}."
    seconds: 0.8
    hold: 3.48
  - title: "Recall: how many do we find?"
    metrics: ["recall"]
    spotlight: "recall"
    caption: "We were looking for {positives}, and found {tp} of them. That is {recall}."
    seconds: 0.6
    hold: 3.4
  - title: "What if we move the threshold?"
    panels: ["scores", {"matrix": {"style": "icons"}}]
    metrics: ["precision", "recall"]
    to: "73%"
    caption: "Stricter, so we pick fewer: precision rises to {precision}, and recall falls to {recall}."
    seconds: 2.4
    hold: 4.2
  - to: "20%"
    caption: "Looser, so we pick more: precision falls to {precision}, and recall rises to {recall}."
    seconds: 1.6
    hold: 4.08
  - title: "Each threshold is one point"
    panels: ["scores", {"pr_curve": {"reveal": true, "no_skill": false}}]
    caption: "Here, recall is {recall} and precision is {precision}."
    seconds: 1.2
    hold: 2.8
  - to: "12%"
    caption: "At the loosest we pick {flagged} of the {size}: recall is {recall} and precision is {precision}."
    seconds: 0.8
    hold: 4.08
  - title: "The points draw a curve"
    to: "77%"
    caption: "At the strictest we pick {flagged}. The higher the curve, the better the model."
    seconds: 3
    hold: 4.0
  - title: "Is it better than a lottery?"
    panels: [{"pr_curve": {"shade": true}}]
    to: "50%"
    caption: "Yes: a lottery would only follow the dashed line. Average precision is the shaded area: {average_precision}."
    seconds: 1.6
    hold: 4.88
