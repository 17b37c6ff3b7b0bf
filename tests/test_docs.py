import re

import pytest

from tests.documents import PAGES, ROOT, examples
from yam.rules import rules_from_toml

NAMES = [str(page.relative_to(ROOT)) for page in PAGES]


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


def test_the_players_pages_quote_labels_that_the_app_shows():
    def text_of(path):
        return " ".join(path.read_text("utf-8").split())

    catalogue = " ".join(map(text_of, (ROOT / "src/yam/i18n/locale").iterdir()))
    messages = re.findall(r'(msgid|msgstr) "(.*?)"', catalogue)
    shown = {(kind, re.split(r": | \{", message)[0]) for kind, message in messages}
    quoted = {
        ("msgstr" if page.stem == "mode-d-emploi" else "msgid", label)
        for page in (ROOT / "docs/players").glob("*.md")
        for label in re.findall(r"\*\*(.+?)\*\*", text_of(page))
    }
    assert quoted - shown == {("msgid", "Excel"), ("msgid", "CSV")}
