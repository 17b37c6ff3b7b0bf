import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.mutating import damaged
from yam.i18n import language
from yam.rules import (
    BUILT_IN_RULES,
    MalformedError,
    Solitaire,
    built_in_rules,
    load_rules,
    rules_from_dict,
    rules_from_toml,
    rules_to_dict,
    rules_to_toml,
)

HOUSE = 'name = "Chez Hélène"\nbase = "reines"\nbonus = { points = 35, threshold = 63 }\n'
ROW = '{ name = "x", pattern = "any", add = "sum" }'


@pytest.mark.parametrize("name", BUILT_IN_RULES)
def test_rule_sets_survive_toml_dictionaries_and_pickle(name):
    rules = load_rules(name)
    assert rules_from_toml(rules_to_toml(rules)) == rules_from_dict(rules_to_dict(rules)) == rules
    assert pickle.loads(pickle.dumps(rules)) == rules


def test_the_fingerprint_follows_the_play_and_not_the_title():
    assert len({load_rules(name).fingerprint for name in BUILT_IN_RULES}) == len(BUILT_IN_RULES)
    without_cheat = rules_from_dict({"name": "mine", "base": "reines", "free_boxes": []})
    assert without_cheat.fingerprint == load_rules("complexe").fingerprint


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-le"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_file_reads_however_it_was_saved(tmp_path, encoding, newline):
    file = tmp_path / "maison.toml"
    file.write_bytes(HOUSE.replace("\n", newline).encode(encoding))
    rules = load_rules(file)
    assert (rules.name, rules.bonus.points, len(rules.boxes)) == ("Chez Hélène", 35, 48)


def test_no_break_spaces_are_spaces():
    assert rules_from_toml(HOUSE.replace(" ", "\u00a0")) == rules_from_toml(HOUSE)


def test_a_file_with_no_name_takes_its_own_and_drops_a_cheat_that_has_no_column(tmp_path):
    file = tmp_path / "duo.toml"
    file.write_text('base = "reines"\ncolumns = ["Libre", "Descente"]')
    assert (load_rules(file).name, load_rules(file).free_boxes) == ("duo", ())


@pytest.mark.parametrize(
    ("text", "code", "named"),
    [
        ("bonnus = 3", "unknown_key", "bonnus"),
        ("columns = []", "bad_list", "columns"),
        ('columns = ["libre", "zigzag"]', "bad_choice", "columns[2]"),
        ('columns = ["libre", "libre"]', "duplicate_value", "columns[2].name"),
        ("bonus.steps = [{ points = 40 }]", "missing_key", "bonus.steps[1].threshold"),
        ('bonus = { points = "thirty", threshold = 60 }', "bad_number", "bonus.points"),
        ('free_boxes = ["libre.plus"]', "not_a_sec_box", "free_boxes[1]"),
        ('rows = [{ name = "a.b", pattern = "any" }]', "bad_identifier", "rows[1].name"),
        ('rows = [{ name = "x", pattern = "alike", count = 6 }]', "bad_number", "rows[1].count"),
        ('rows = [{ name = "x", pattern = "full" }]', "row_scores_nothing", "rows[1].points"),
        (
            'rows = [{ name = "x", pattern = "any", add = "sum", difference = "plus" }]',
            "lone_difference",
            "rows[1]",
        ),
        (f"rows = [{ROW}]", "bonus_out_of_reach", "bonus.threshold"),
        (f"rows = [{', '.join([ROW] * 21)}]", "bad_list", "20"),
        ("format = 3\nnovelty = 1", "newer_format", "3"),
        ("sec = “all_five", "bad_toml", "Line 3"),
        ("rows = " + "[" * 5000, "too_complex", "nested"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_file_is_refused_with_the_key_and_the_reason(text, code, named):
    with pytest.raises(MalformedError) as refusal:
        rules_from_toml(f'name = "x"\nbase = "reines"\n{text}')
    assert refusal.value.code == code
    assert named in language("en").explain(refusal.value)


def test_files_that_cannot_be_read_say_why(tmp_path):
    (tmp_path / "big.toml").write_text("#" * 70_000)
    (tmp_path / "folder.toml").mkdir()
    codes = {"big.toml": "file_too_large", "no.toml": "file_not_found", "folder.toml": "file_unreadable"}
    for name, code in (codes | {"reine": "unknown_rules"}).items():
        with pytest.raises(MalformedError, match=code):
            load_rules(tmp_path / name)


def test_a_built_in_name_is_never_a_path():
    with pytest.raises(MalformedError, match="unknown_rules"):
        built_in_rules("../presets/reines")


def check_read_or_refused(read, source):
    try:
        rules = read(source)
    except MalformedError as error:
        assert error.code not in language("fr").explain(error)
    else:
        assert rules_from_toml(rules_to_toml(rules)) == rules
        assert Solitaire.start(rules).throw([1] * 5).legal


@pytest.mark.slow
@settings(max_examples=100)
@given(damaged(rules_to_dict(load_rules("reines"))) | damaged(rules_to_dict(load_rules("yatzy"))))
def test_damaged_data_is_read_or_refused(data):
    check_read_or_refused(rules_from_dict, data)


@pytest.mark.slow
@settings(max_examples=100)
@given(st.integers(0, 900), st.integers(0, 20), st.text('[]{}=",.\n1a-', max_size=4))
def test_damaged_text_is_read_or_refused(at, length, patch):
    text = rules_to_toml(load_rules("sommes"))
    check_read_or_refused(rules_from_toml, text[:at] + patch + text[at + length :])
