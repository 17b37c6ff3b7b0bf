import json

from tests.cli.in_process import refusal, yam
from tests.paper.samples import CASES, as_csv, grid, player, sums
from yam.rules import built_in_rules


def test_json_holds_the_totals_and_the_rules_that_were_taken():
    run = yam("score", CASES / "clean.csv", "--json")
    assert (run.status, run.err) == (0, "")
    assert json.loads(run.out) == {
        "games": [{"title": "", "date": None, "rules": "reines", "players": [{"name": "", "total": 653}]}]
    }


def test_players_are_listed_by_rank():
    assert yam("score", CASES / "one-column.tsv", "--lang", "fr").out.splitlines() == [
        "Yam simple (simple)",
        "  1.   202  Zoé",
        "  2.    87  Inès",
        "  3.    83  Hélène",
    ]


def test_warnings_go_to_standard_error(tmp_path):
    one, file = player("Zoé\x1b"), tmp_path / "yam.csv"
    file.write_bytes(as_csv([*grid(one), [*sums("Total", "total", one)[:4], 999]]))
    run = yam("score", file, "--rules", "complexe", "--json")
    assert json.loads(run.out)["games"][0]["players"] == [{"name": "Zoé", "total": one.total}]
    assert run.err.startswith("Warning: yam.csv, cell E14: the sheet says 999")


def test_a_sheet_of_other_rules_is_told_which_flag_to_give(tmp_path):
    file = tmp_path / "yam.csv"
    file.write_bytes(as_csv(grid(player("Zoé", built_in_rules("sommes")))))
    assert yam("score", file, "--rules", "reines").err.endswith("try --rules sommes.\n")
    assert refusal("score", CASES / "impossible-score.csv").strip().endswith("their file with --rules.")
    assert "--rules" not in refusal("score", CASES / "impossible-score.csv", "--rules", "reines")


def test_a_refusal_is_one_line(tmp_path):
    assert "cell C5: no dice can score “13”" in refusal("score", CASES / "impossible-score.csv", "--json")
    assert "There is no file" in refusal("score", tmp_path / "none.csv")
