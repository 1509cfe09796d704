panels: [{definitions: {title: Names}}, {outcomes: {title: Outcomes}}, {no_skill: {title: Chance}}]
