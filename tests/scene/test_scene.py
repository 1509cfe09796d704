import json

import jsonschema
import pytest
from ruamel.yaml import YAML
from support import SCENES, SHIPPED, TOY_DATA

import prviz
from prviz.batch.starters import schema_text
from prviz.scene.loading import Request, load_scene


@pytest.fixture
def scene(write):
    return lambda text, **flags: load_scene(Request(write("s.yaml", text), flags)).scene


@pytest.fixture
def refusal(cli, write):
    return lambda text: cli("validate", write("s.yaml", text), status=2).stderr


def test_all_mistakes_are_reported_at_once_with_lines_and_hints(refusal):
    message = refusal(
        "titel: Hello\n"
        "data: {generate: unifrom, size: true}\n"
        "panels: [scores, pr_curv, {pr_curve: {bnad: 0.9}}]\n"
        "caption: '{recal}'\n"
        "sweep: {steps: 5}\n"
        "at: 0.3\n"
        "at: 0.4\n"
    )
    for expected in (
        "line 1: titel: unknown key. Did you mean 'title'?\n    titel: Hello\n    ^^^^^",
        "line 2: data.generate: 'unifrom' is not allowed. Did you mean 'uniform'?",
        "line 2: data.size: should be an integer",
        "line 3: panels[2]: 'pr_curv' is not a panel. Did you mean 'pr_curve'?",
        "line 3: panels[3].pr_curve.bnad: unknown key. Did you mean 'band'?",
        "line 4: caption: '{recal}' is not a live value. Did you mean 'recall'?",
        "at most one of sweep, at and story",
        "line 7: at: appears twice (duplicate of line 6)",
    ):
        assert expected in message


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", "empty"),
        ("- 1", "expected keys"),
        ("title: Hi", "data: is required"),
        ("data: scores.csv", "{file: scores.csv}"),
        ("data: {file: 'https://example.com/a.csv'}", "URL"),
        ("data: {file: nowhere.csv}", "line 1: data.file: nowhere.csv: no such file"),
        ("data: {labels: [1, 0], scores: [0.5]}", "1 values and labels has 2"),
        ("data: {labels: [1, 0], scores: [0.5, .nan]}", "data.scores[2]: should be a finite number"),
        ("data: {generate: uniform, size: 99999999999}", "10000000"),
        ("data: [{generate: uniform}, {generate: uniform}]", "two models are called"),
        pytest.param("data: [&a {generate: uniform}" + ", *a" * 60 + "]", "61 models, and the limit is 60", id="61"),
        (TOY_DATA + "version: 2", "Upgrade prviz"),
        (TOY_DATA + "theme:\n  positive: #ff0000", "needs quotes"),
        (TOY_DATA + "theme: {positive: reddish}", "not an opaque colour"),
        (TOY_DATA + "theme: drak", "Did you mean 'dark'"),
        (TOY_DATA + "caption: {tp}", "needs quotes"),
        (TOY_DATA + "caption: Missed: {fn}", "line 2: this is not valid YAML"),
        (TOY_DATA + "caption: {fn} missed", "line 2: this is not valid YAML"),
        (TOY_DATA + "story:\n  - to: 0.5\n  caption: Half", "line 4: this is not valid YAML"),
        (TOY_DATA + "story: [{to: 0.5, caption: Half, or so}]", "a comma ends a value"),
        (TOY_DATA + "story: [{threshold: 0.5}]", "Choose from: to,"),
        (TOY_DATA + "panels: [roc_curve]", "Did you mean 'roc'?"),
        (TOY_DATA + "at: flagged <= 0.05", "write flagged <= 5%"),
        (TOY_DATA + "sweep:\n\tsteps: 3", "not tabs"),
        (TOY_DATA + "title: !!python/object/apply:os.getcwd []", "runs no code"),
        (TOY_DATA + "title: {en: Hello}\nlanguage: fr", "no text for the language 'fr'"),
        (TOY_DATA + "sweep: {steps: 10000}", "10,000 frames"),
        (TOY_DATA + "story: [" + "{to: 0.5, seconds: 120}, " * 4 + "]", "10,000 frames"),
        (TOY_DATA + "output: {size: 7681x4320}", "7,680"),
        (TOY_DATA + "output: {size: 16:9}", "1280x720"),
        (TOY_DATA + "at: min_cost", "needs costs"),
        (TOY_DATA + "panels: [cost]", "needs costs"),
        (TOY_DATA + "panels: [[scores], [matrix]]", "rows or columns"),
        (TOY_DATA + "story:\n  - to: 0.5\n  - to: flagged <= 0", "line 4: story[2].to: no score"),
        ("data: {generate: uniform}\npanels: [table]", "up to 30"),
        ("data: {labels: [1, 1], scores: [0.2, 0.4]}\npanels: [roc]", "no negative row"),
        pytest.param("# " + "x" * 1_000_000, "1 MB", id="large"),
        pytest.param("a: " + "[" * 30 + "]" * 30, "20 levels", id="deep"),
        pytest.param("a: " + "[" * 100_000, "20 levels", id="very deep"),
        ("a: &a [*a]", "20 levels"),
        pytest.param(
            "? [&a0 [x], " + "".join(f"&a{n + 1} [*a{n}], " for n in range(600)) + "]\n: *a600",
            "a key must be a word",
            id="a chain of aliases in a key",
        ),
        pytest.param(
            "a: [&a0 [x], " + "".join(f"&a{n + 1} [*a{n}], " for n in range(600)) + "]",
            "20 levels",
            id="a chain of aliases",
        ),
        pytest.param(
            "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(6)),
            "line 6: once aliases",
            id="the line of too many values",
        ),
        ("data: {generate: uniform, prevalence: '> 1%'}", "should be a number"),
        pytest.param(
            "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(12)),
            "aliases",
            id="aliases",
        ),
        (b"\x89PNG\r\n\x1a\n\0\0", "not a YAML file"),
    ],
)
def test_refusals_name_the_cause(refusal, text, expected):
    message = refusal(text)
    assert expected in message
    assert "s.yaml" in message


@pytest.mark.parametrize("title", ["Yes", "2024-13-45", "1.10", "16:9", "007", "1e-3"])
def test_text_stays_as_it_was_typed(scene, title):
    assert scene(f"{TOY_DATA}title: {title}").title == title


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_scene_opens_however_notepad_saved_it(scene, encoding):
    assert (
        scene(f"{TOY_DATA}title: Précision à 5 €\n".replace("\n", "\r\n").encode(encoding)).title == "Précision à 5 €"
    )


def test_flags_override_the_scene(scene):
    text = TOY_DATA + "title: {en: A, fr: B}\nstory: [{to: 0.5}]\ntheme: {font: X}\noutput: {formats: [gif, svg]}"
    found = scene(text, language="fr", at="30%", size="800x600", theme="dark")
    assert (found.title, found.story, found.at.value) == ("B", (), 0.3)
    assert (found.output.formats, found.output.size.height) == (("svg",), 600)
    assert (found.theme.background, found.theme.font) == ("#141821", ("X",))


def test_a_bad_flag_is_blamed_and_not_the_scene(scene):
    with pytest.raises(prviz.PrvizError, match="--size: 'big' is not a size"):
        scene(TOY_DATA + "output: {size: 800x600}", size="big")


def test_a_theme_file_is_shared_and_can_be_overridden(scene, write, refusal):
    write("brand.yaml", "base: dark\npositive: tomato\n")
    assert scene(TOY_DATA + "theme: brand.yaml").theme.positive == "#ff6347"
    theme = scene(TOY_DATA + "theme: {base: brand.yaml, negative: '#08f'}").theme
    assert (theme.background, theme.positive, theme.negative) == ("#141821", "#ff6347", "#0088ff")
    write("brand.yaml", "base: dark\npostive: tomato\n")
    assert "brand.yaml, line 2: postive: unknown key" in refusal(TOY_DATA + "theme: brand.yaml")


def test_the_committed_schema_has_todays_keys():
    def keys(text):
        schema = json.loads(text)
        blocks = {"Scene": schema, **schema["$defs"]}
        return {
            (name, key, about.get("description"))
            for name in blocks
            for key, about in blocks[name]["properties"].items()
        }

    assert keys((SCENES / "prviz.schema.json").read_text(encoding="utf-8")) == keys(schema_text())


@pytest.fixture(scope="module")
def validator():
    return jsonschema.Draft202012Validator(json.loads(schema_text()))


@pytest.mark.parametrize("name", SHIPPED)
def test_the_schema_accepts_each_shipped_scene_and_not_a_typo(validator, name):
    written = YAML(typ="safe").load(SCENES / f"{name}.yaml")
    validator.validate(written)
    assert not validator.is_valid({**written, "titel": "x"})
    assert not validator.is_valid({**written, "panels": [{"pr_curve": {"bnad": 1}}]})
