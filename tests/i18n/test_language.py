import ast
import builtins
import re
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
    """Each literal code that the source refuses with, and the details that it gives.

    It goes to one of our errors, or to any function whose first argument is a `code` with details.
    """
    files = Path(yam.__file__).parent.rglob("*.py")
    nodes = [node for path in files for node in ast.walk(ast.parse(path.read_text("utf-8")))]
    helpers = {
        node.name
        for node in nodes
        if isinstance(node, ast.FunctionDef) and node.args.kwarg
        if [each.arg for each in node.args.posonlyargs + node.args.args if each.arg != "self"][:1] == ["code"]
    }
    for call in (node for node in nodes if isinstance(node, ast.Call) and node.args):
        name = getattr(call.func, "id", None) or getattr(call.func, "attr", "")
        if name in helpers or (name.endswith("Error") and not hasattr(builtins, name)):
            first = call.args[0]
            for code in (first.body, first.orelse) if isinstance(first, ast.IfExp) else (first,):
                if isinstance(code, ast.Constant):
                    yield name, code.value, {keyword.arg for keyword in call.keywords}


@pytest.mark.slow
def test_every_code_has_a_sentence_and_the_details_that_it_needs():
    codes = list(raised_codes())
    assert len(codes) > 100
    assert any(not maker.endswith("Error") for maker, _, _ in codes)
    for maker, code, details in codes:
        needed = {name for _, name, _, _ in Formatter().parse(SENTENCES[code]) if name}
        # A helper adds details of its own, such as the place of a cell.
        assert needed <= details or None in details or not maker.endswith("Error"), code


def test_every_code_of_the_browsers_engine_has_a_sentence():
    modules = "".join(
        path.read_text("utf-8") for path in (Path(__file__).parents[2] / "ui").rglob("*.[jt]s*")
    )
    codes = set(re.findall(r'new Refused\("(\w+)"', modules))
    assert len(codes) > 30
    assert codes <= SENTENCES.keys()
