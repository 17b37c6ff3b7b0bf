import re

import pytest

from tests.documents import PAGES, ROOT, examples
from yam.i18n import language
from yam.i18n.catalogue import translator
from yam.rules import rules_from_toml
from yam.web.assets import Assets

NAMES = [str(page.relative_to(ROOT)) for page in PAGES]
MANUALS = {"mode-d-emploi.md": "fr", "manual.md": "en"}


def manual(name):
    return (ROOT / "docs/players" / name).read_text("utf-8")


@pytest.mark.parametrize("page", [name for name in NAMES if examples(name, "python")])
def test_the_python_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "__main__"}
    for example in examples(page, "python"):
        exec(compile(example, page, "exec"), names)
    assert len(names) > 2


def test_the_rule_files_are_what_the_manual_says():
    higher_bonus, reordered, mixed = map(rules_from_toml, examples("docs/hosts/rule-files.md", "toml"))
    assert (higher_bonus.bonus.threshold, len(higher_bonus.boxes)) == (63, 48)
    assert reordered.boxes[reordered.box("montee.full").after].name == "montee.carre"
    assert (mixed.score("suite", [2, 3, 4, 5, 6]), mixed.bonus.earned(70)) == (45, 40)


@pytest.mark.parametrize("page", NAMES)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", (ROOT / page).read_text("utf-8")):
        target = (ROOT / page).parent / path if path else ROOT / page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings], anchor


@pytest.mark.parametrize(("name", "code"), MANUALS.items())
def test_the_manual_quotes_labels_that_the_app_shows(name, code):
    assets, lang = Assets(), language(code)
    messages = {message for page in assets.pages.values() for message in page["messages"]}
    shown = [*map(translator(code).gettext, messages), *map(lang.rules, assets.rule_sets)]
    quoted = re.findall(r"\*\*(.+?)\*\*", manual(name))
    assert len(quoted) > 50
    assert {tuple(label.split()) for label in quoted} - {tuple(label.split()) for label in shown} == set()


def test_the_two_manuals_have_the_same_plan_and_show_every_picture():
    french, english = (
        re.findall(r"^#+|^\d\.|^\||\*\*|pictures/[^\"]+", manual(name), re.M) for name in MANUALS
    )
    assert french == english
    pictures = {f"pictures/{path.name}" for path in (ROOT / "docs/players/pictures").iterdir()}
    assert {part for part in french if part.startswith("pictures/")} == pictures
