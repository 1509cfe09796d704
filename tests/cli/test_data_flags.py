import re
import shlex

import pytest
from support import SHIPPED

TABLE = "bought,prediction_label,prediction_score,fold\n" + "1,1,.9,a\n0,0,.95,a\n1,0,.6,b\n0,1,.7,b\n0,0,,c\n"


@pytest.mark.parametrize(
    "words",
    [
        ["render", "--output", "my figure.png", "--at", "recall >= 0.5", "--size", "320x180"],
        ["validate"],
        ["new", "s.yaml", "--from"],
    ],
)
def test_a_printed_command_is_the_one_that_was_typed_and_works(words, write, cli):
    message = cli(*words, write("it's here.csv", TABLE), status=2).stderr
    command = shlex.split(re.findall(r"^  prviz (.*)", message, re.MULTILINE)[0])
    assert {*words, "it's here.csv", "--confidence-in"} <= set(command)
    cli(*command)


def test_new_keeps_every_flag(write, cli):
    flags = [
        "--confidence-in",
        "prediction_label",
        "--drop-missing",
        "--by",
        "fold",
        "--choose-on",
        write("v.csv", TABLE),
    ]
    cli("new", "scenes/s.yaml", "--from", write("t.csv", TABLE), *flags)
    assert cli("metrics", "scenes/s.yaml", "--json").stdout == cli("metrics", "t.csv", *flags, "--json").stdout
    assert "Save the table first" in cli("new", "t.yaml", "--from", "-", status=2).stderr


def test_new_lists_the_examples(cli):
    lines = [line.split(maxsplit=1) for line in cli("new", "--list").stdout.splitlines()]
    assert [name for name, _ in lines] == SHIPPED
    assert "--list" in cli("new", status=2).stderr


def test_the_positive_class_of_inline_rows(write, metrics):
    scene = write("s.yaml", "data: {labels: [a, b, b], scores: [0.9, 0.5, 0.1]}")
    assert metrics(scene, "--positive", "b")["positives"] == 2
