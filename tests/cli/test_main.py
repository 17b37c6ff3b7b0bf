import subprocess
import sys

import pytest

from tests.cli.in_process import yam
from tests.documents import ROOT
from yam.cli import COMMANDS, group
from yam.i18n import language
from yam.i18n.catalogue import translations
from yam.rules import BUILT_IN_RULES

HEAVY = {"numba", "numpy", "reportlab", "xlsxwriter"}


def imported_by(code):
    script = f"import sys\ntry:\n    {code}\nfinally:\n    print(*sys.modules)"
    return set(subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout.split())


def test_the_library_loads_rules_and_table_alone():
    modules = imported_by("import yam")
    assert {name.split(".")[1] for name in modules if name.startswith("yam.")} == {"rules", "table"}
    assert not modules & {*HEAVY, "click", "babel"}


@pytest.mark.slow
def test_help_lists_every_command_without_loading_the_solver():
    modules = imported_by("from yam.cli import main; sys.argv = ['yam', '--help']; main()")
    assert set(COMMANDS) <= modules
    assert not modules & {*HEAVY, "fastapi"}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["--port", "http"], "--port: a number from 0 to 65535"),
        (["play", "--rules", "reine"], "reines, complexe"),
        (["--database", "mysql://x/y", "backup"], "postgresql://"),
    ],
)
def test_a_refusal_is_one_line_on_standard_error(run_yam, arguments, said):
    refused = run_yam(*arguments)
    assert refused.returncode != 0
    assert (refused.stdout, refused.stderr.count("\n")) == ("", 1)
    assert said in refused.stderr


@pytest.mark.parametrize(
    ("line", "english", "french"),
    [
        ("dance", "no command “dance”", "pas de commande"),
        ("verify", "RECORD|LINK: this value is missing", "RELEVÉ|LIEN : cette valeur manque"),
        ("solve --fast", "no option --fast", "pas d’option --fast"),
        ("solve --rules", "--rules lacks a value", "une valeur à --rules"),
        ("score a.csv b.csv", "“b.csv” is not expected", "« b.csv » n’a pas sa place"),
        ("sheet --grids four", "--grids: a whole number", "un nombre entier"),
        ("sheet --paper b5", "“b5” is not one of: a4, letter", "« b5 »"),
        ("export -o .", "--output: the name of a file", "le nom d’un fichier"),
        ("simulate --records README.md", "the name of a folder", "le nom d’un dossier"),
        ("club --delete x --merge a b", "only one of these", "Une seule de ces options"),
    ],
)
def test_a_wrong_command_line_is_explained_in_either_language(line, english, french, monkeypatch):
    monkeypatch.chdir(ROOT)
    name, *rest = line.split()
    for flag, said in (("--lang=en", english), ("--lang=fr", french)):
        run = yam(name, flag, *rest)
        assert (run.status, run.out, run.err.count("\n")) == (2, "", 1)
        assert said in run.err.replace("\N{NO-BREAK SPACE}", " ")


def test_refusals_follow_the_lang_option():
    assert "n’existe pas" in yam("verify", "nowhere.json", "--lang", "fr").err


@pytest.mark.parametrize("name", COMMANDS)
def test_every_text_of_the_help_is_in_french_too(name):
    command = group.get_command(None, name)
    texts = [command.help, *filter(None, (getattr(one, "help", None) for one in command.params))]
    for lang in map(language, ("en", "fr")):
        shown = "".join(yam(name, "--lang", lang.code, "--help").out.split())
        assert all("".join(lang.gettext(text).split()) in shown for text in texts)
    assert set(texts) <= translations("fr").keys()


@pytest.mark.parametrize("code", ["en", "fr"])
def test_the_help_names_every_built_in_rule_set(code):
    shown = " ".join(yam("play", "--lang", code, "--help").out.split())
    assert f": {', '.join(BUILT_IN_RULES)}." in shown
