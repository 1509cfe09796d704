# The built-in lesson. A value that starts with $ is chosen for the data; texts are phrases of the language files.
- {title: $opening_title, panels: [icons], caption: $opening}
- {title: $scores_title, panels: [scores], caption: $scores}
- {title: $threshold_title, to: $usual, caption: $threshold, seconds: 0.6}
- {title: $outcomes_title, panels: [{matrix: {style: icons}}], metrics: [], caption: $outcomes}
- {title: $first_title, metrics: [$first], spotlight: $first, caption: $first_caption, seconds: 0.8}
- {title: $second_title, metrics: [$second], spotlight: $second, caption: $second_caption, seconds: 0.6}
- title: $trade_title
  panels: [scores, {matrix: {style: icons}}]
  metrics: [$first, $second]
  to: $strict
  caption: $stricter
  seconds: 2.4
- {to: $loose, caption: $looser}
- {title: $point_title, panels: [scores, $traced_curve], caption: $point, seconds: 1.2}
- {to: $everyone, caption: $loosest, seconds: 0.8}
- {title: $curve_title, to: $fewest, caption: $curve, seconds: 3}
- {title: $chance_title, panels: [$whole_curve], to: $usual, caption: $chance}
