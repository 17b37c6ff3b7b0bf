import ast
import builtins
from pathlib import Path
from string import Formatter

import pytest

import yam
from yam.i18n import language, negotiate, system_language
from yam.i18n.refusals import SENTENCES
from yam.rules import IllegalError, load_rules, rules_from_dict


@pytest.mark.parametrize(
    ("header", "code"),
    [
        ("fr-CA,fr;q=0.9,en;q=0.8", "fr"),
        ("de,en;q=0.5,fr;q=0.7", "fr"),
        ("en-GB,fr", "en"),
        ("", "en"),
        ("fr;q=x", "en"),
    ],
)
def test_the_browsers_wish_is_followed(header, code):
    assert negotiate(header).code == code


def test_the_terminal_follows_the_system(monkeypatch):
    monkeypatch.delenv("YAM_LANG")
    monkeypatch.setenv("LC_ALL", "fr_BE.UTF-8")
    assert system_language().code == "fr"


def test_a_refusal_names_boxes_as_players_do():
    error = IllegalError("out_of_order", box="montee.carre", first="montee.suite")
    assert language("fr").explain(error).endswith("il faut d’abord remplir Montée · Suite.")


def test_house_rules_cannot_pass_for_the_built_in_ones():
    assert language("fr").rules(load_rules()) == "Yam des reines"
    assert language("fr").rules(rules_from_dict({"name": "reines", "base": "yatzy"})) == "reines"


def raised_codes():
    """Each error that the source builds with a literal code, and the details that it gives."""
    for path in Path(yam.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            name = getattr(getattr(node, "func", None), "id", "")
            ours = name.endswith("Error") and not hasattr(builtins, name)
            if ours and node.args and isinstance(node.args[0], ast.Constant):
                yield node.args[0].value, {keyword.arg for keyword in node.keywords}


def test_every_code_has_a_sentence_and_the_details_that_it_needs():
    codes = list(raised_codes())
    assert len(codes) > 100
    for code, details in codes:
        needed = {name for _, name, _, _ in Formatter().parse(SENTENCES[code]) if name}
        assert needed <= details or None in details, code
