"""A game takes the date that its players meant, or there is a question."""

import pytest

from tests.paper.samples import REINES, SIMPLE, as_xlsx, player, proposal, said
from tests.paper.test_histories import rows
from tests.paper.test_layouts import narrow
from tests.paper.test_questions import answered, dates

FIRST, SECOND = (narrow(player("Zoé", SIMPLE, seed), player("Léa", SIMPLE, seed)) for seed in (1, 2))
AUGUST = ["2021-08-12", "2021-08-13"]


def listed(title, *days):
    return rows(
        "|".join([title, "Date;Zoé;Léa", *(f"{day};{600 + n};{650 - n}" for n, day in enumerate(days))])
    )


@pytest.mark.parametrize(
    ("content", "days"),
    [
        (listed("Parties 2021", "jeu. 12 août", "13-08"), AUGUST),
        (listed("Yam", "13/08/2021", "idem"), AUGUST[1:] * 2),
        (rows("Année;Mois;Jour;Zoé;Léa|2021;août;12;612;655|;;13;701;648"), AUGUST),
        (rows("Horodateur;Date;Zoé;Léa|14/02/2024 10:11;13/08/2021;612;655"), AUGUST[1:]),
        ([["Imprimée le 01/03/2020"], ["Partie du 13/08/2021"], *FIRST], AUGUST[1:]),
        ([*FIRST, [], ["Joué le", "13/08/2021"]], AUGUST[1:]),
        ([*FIRST, [], ["Prochaine soirée le 13/08/2021"]], ["None"]),
        ([*FIRST, [], ["Revanche du 13/08/2021"], *SECOND], ["None", AUGUST[1]]),
        ({"12 août": [["Vacances 2021"], *FIRST], "2021": [["13/08"], *SECOND]}, AUGUST),
        ({"2021": [["Partie 1/12"], *FIRST]}, ["None"]),
    ],
)
def test_a_date_that_is_certain_takes_no_question(content, days):
    is_list = isinstance(content, list) and len(content) < len(FIRST)
    found = proposal(
        as_xlsx(content) if isinstance(content, dict) else content, rules=REINES if is_list else None
    )
    assert (dates(found), said(found, "question", "fault")) == (days, [])


@pytest.mark.parametrize(
    ("content", "answer", "days"),
    [
        (listed("Saison 2022-2023", "24/12", "03/01"), "keep_date", ["2022-12-24", "2023-01-03"]),
        (listed("Hiver 2022/23", "14/02", "24/12"), "keep_date", ["2023-02-14", "2022-12-24"]),
        (
            listed("Yam 2022", "24/12", "03/01", "15/06"),
            "keep_date",
            ["2022-12-24", "2023-01-03", "2023-06-15"],
        ),
        (rows("Mis à jour le 13/02/2024|Zoé;Léa|612;655|701;648"), "no_date", ["None"] * 2),
        (rows("Nos parties depuis le 13/02/2019|Zoé;Léa|612;655"), "keep_date", ["2019-02-13"]),
    ],
)
def test_a_date_that_is_only_likely_is_a_question(content, answer, days):
    found = proposal(content, rules=REINES)
    (topic,) = {note.topic for group in found.grouped("question") for note in group}
    assert topic.startswith("date_in_doubt")
    assert dates(proposal(content, (topic, answer), rules=REINES)) == days


def test_a_copied_tab_that_kept_its_title_is_asked_about():
    title = ["Partie du 12/08/2021"]
    content = as_xlsx({"12-08-2021": [title, *FIRST], "13-08-2021": [title, *SECOND]})
    assert dates(answered(content, "two_dates", "second_date")) == AUGUST
    assert dates(answered(content, "two_dates", "first_date")) == AUGUST[:1] * 2


def test_dates_under_their_grids_do_not_slip_to_the_next():
    content = [*FIRST, ["Joué le 12/08/2021"], [], *SECOND, ["Joué le 13/08/2021"]]
    assert dates(answered(content, "date_between_grids", "grid_above")) == AUGUST
    assert dates(answered(content, "date_between_grids", "grid_below")) == ["None", AUGUST[0]]
