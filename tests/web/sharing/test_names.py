"""One person under several names, and one try under several links."""

from tests.table.test_challenge import SHORT, played
from tests.web.sharing.asking import SIMPLE_KIT, ask, ask_all, records
from yam import Command, challenge_link


def total(game):
    return game.table.seats[0].total


def test_a_slip_is_queried_and_a_known_or_distant_name_is_not():
    known = ["Piotr", "Hélène", "Léa", "Marie-Christine", "Jo"]
    right = {
        "Piote": "Piotr",
        "Hélnèe": "Hélène",
        "Pitr": "Piotr",
        "Marie Cristine": "Marie-Christine",
        "Léo": "Léa",
        "HELENE": None,
        "Pierre": None,
        "Ju": None,
        "": None,
    }
    assert ask("near", known, list(right)) == list(right.values())


def test_merges_chain_separate_and_never_go_round():
    def merges(*pairs):
        return [{"name": name, "into": into, "at": at} for at, (name, into) in enumerate(pairs, 1)]

    cases = [
        (merges(("A", "B"), ("B", "C")), "CCC"),
        (merges(("A", "B"), ("B", "C"), ("b", None)), "BBC"),
        (merges(("A", "B"), ("B", "C"), ("C", "A")), "AAA"),
        (merges(("A", "B"), ("B", "b")), "bbC"),
    ]
    assert ask_all(*(("people", given, list("ABC")) for given, _ in cases)) == [
        list(right) for _, right in cases
    ]


def test_a_rename_mends_the_remembered_names_and_never_doubles_one():
    cases = [
        (["Léa", "Margaux"], "Margaux", "Léa", "Margaux", [["Léa", "Margaux"], "Margaux"]),
        (["Hélnèe", "Zoé"], "Hélnèe", "Hélnèe", "Hélène", [["Hélène", "Zoé"], "Hélène"]),
        (["Zoé"], "Zoé", "Zoé", "Maud", [["Maud"], "Zoé"]),
    ]
    assert ask_all(*(("rename", *case[:-1]) for case in cases)) == [case[-1] for case in cases]


def test_a_try_sent_again_under_a_mended_name_is_one_line_until_she_says_otherwise():
    hers, slip, mended = played(SHORT, 1), played(SHORT, 2, "Inse"), played(SHORT, 2, "Inès")
    links = [challenge_link(game) for game in (hers, slip, mended, slip)]
    lines, ranking, separated = ask("friends", SIMPLE_KIT, records(hers), links)
    assert lines == [["Inès", total(mended), False], ["Zoé", total(hers), False]]
    winner, loser = ["Zoé", "Inès"][:: 1 if total(hers) > total(mended) else -1]
    assert ranking == [[winner, 1, 1], [loser, 1, 0]]
    assert [name for name, *_ in separated] == ["Inse", "Inès", "Zoé"]


def test_her_own_link_under_an_earlier_name_is_not_her_rival():
    slip = played(SHORT, 1, "Léa")
    mended = slip.play(Command("rename", 0, name="Margaux"))
    lines, *_ = ask("friends", SIMPLE_KIT, records(mended), [challenge_link(slip)])
    assert lines == [["Margaux", total(slip), False]]


def test_whoever_played_on_two_phones_has_one_first_try():
    first, second = played(SHORT, 1), played(SHORT, 2, "zoe")
    later = second.record.to_dict()
    for event in later["events"]:
        event["at"] += 1000
    lines, ranking, _ = ask("friends", SIMPLE_KIT, [later, *records(first)], [])
    assert lines == [["Zoé", total(first), False], ["zoe", total(second), True]]
    assert ranking == [["Zoé", 1, 0]]
