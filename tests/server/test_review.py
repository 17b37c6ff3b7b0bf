from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.serving import refusal
from yam.server.pages.review_chart import LABEL_HEIGHT, chart_of

CURVES = st.lists(st.lists(st.floats(-200, 60_000), min_size=1, max_size=121), min_size=1, max_size=8)


def page_of(game):
    return game.server.client.get(f"/g/{game.id}/review")


def test_the_page_never_waits_for_the_solver(server):
    game = server.new_game(["Zoé"], rules="simple")
    total = game.finish()["seats"][0]["total"]
    waiting = page_of(game).raise_for_status().text
    assert f">{total}<" in waiting
    assert "Final score" not in waiting
    server.client.get(f"{game.path}/review").raise_for_status()
    assert "Final score" in page_of(game).text


def test_a_game_without_a_review_says_why(server):
    game = server.new_game()
    assert refusal(page_of(game)) == (409, "game_not_over")
    game.do("abandon")
    assert refusal(page_of(game)) == (409, "game_abandoned")
    assert refusal(page_of(server.new_game(dice="real"))) == (409, "review_needs_dice")
    assert refusal(server.client.get("/g/nothing/review")) == (404, "game_not_found")


def test_points_sit_on_the_axes_own_scale():
    chart = chart_of([[700, 650, 600, 500, 450], [700, 750]])
    first, second = (line.points for line in chart.lines)
    assert [first[3], second[1]] == [(chart.turns[3], chart.levels[500]), (chart.turns[1], chart.levels[750])]
    assert (first[0][0], first[-1]) == (0, (100, 100))


@given(CURVES)
def test_any_chart_is_legible(curves):
    chart = chart_of(curves)
    assert all(0 <= x <= 100 and 0 <= y <= 100 for line in chart.lines for x, y in line.points)
    assert 2 <= len(chart.levels) <= 8
    assert 2 <= len(chart.turns) <= 7
    labels = sorted(line.label_y for line in chart.lines)
    assert 0 <= labels[0] <= labels[-1] <= 100
    gaps = [min(lower - upper, LABEL_HEIGHT) for upper, lower in pairwise(labels)]
    assert gaps == pytest.approx([LABEL_HEIGHT] * len(gaps), abs=0.02)
