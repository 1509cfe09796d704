import pytest
from support import LABELS, SCORES, frames_of

import prviz

COSTS = {"fp": 600, "fn": 60.5, "currency": "EUR"}


def caption(template, **keys):
    return frames_of(prviz.animate(LABELS, SCORES, **{"at": 0.3, "caption": template, **keys}))[0].caption


@pytest.mark.parametrize(
    ("template", "expected"),
    [
        ("{recall:.1%} {recall:.0%} {recall:.3f} {recall:.0f}", "66.7% 67% 0.667 1"),
        ("{f1:.1%} {f2:.2f} {average_precision:.4f}", "57.1% 0.63 0.7556"),
        ("{threshold:.1%} {threshold:.3f} {prevalence:.2%}", "30.0% 0.300 30.00%"),
        ("{tp:.1f} {cost:.0f} {recall@1:.1%}", "2.0 €1,261 66.7%"),
    ],
)
def test_formats(template, expected):
    assert caption(template, costs=COSTS) == expected


@pytest.mark.parametrize("style", [":.1", ":%", ":d", ":,.0f", ":.1e", ":5.1f", ":.99f", ":", "!r", ":.1%@2"])
def test_any_other_format_is_refused(style):
    with pytest.raises(prviz.PrvizError, match=r"caption: .* Write \.N% or \.Nf"):
        caption(f"{{recall{style}}}")


@pytest.mark.parametrize("template", ["{tp:.1%}", "{cost:.0%}", "{model:.1f}"])
def test_a_format_must_suit_the_value(template):
    with pytest.raises(prviz.PrvizError, match="cannot take the format"):
        caption(template, costs=COSTS)


def test_a_format_keeps_the_convention_and_the_sign_of_a_threshold_past_the_end():
    assert caption("{precision:.1%} {threshold:.2f}", at="> 100%") == "100.0% (by convention) >\u00a0100%"


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("en", "66.7%|0.57|€1,260.50|0 b|1 a|2 b"),
        ("fr", "66,7\u202f%|0,57|1\u202f260,50\u00a0€|0 a|1 a|2 b"),
        ("es", "66,7\u202f%|0,57|1\u202f260,50\u00a0€|0 b|1 a|2 b"),
        ("de", "66,7\u202f%|0,57|1.260,50\u00a0€|0 b|1 a|2 b"),
    ],
)
def test_numbers_and_plurals_follow_the_language(language, expected):
    numbers = caption("{recall:.1%}|{f1}|{cost}", costs=COSTS, language=language)
    counts = (caption("{fn} {fn|a|b}", at=at, language=language) for at in (0, 0.3, 0.6))
    assert "|".join([numbers, *counts]) == expected
