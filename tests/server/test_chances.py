import pytest
from tests.server.test_adviser import all_written_but, ask

from tests.serving import refusal


def chances_of(game):
    return game.server.client.get(f"/api/watch/{game.state()['watch']}/chances").json()["chances"]


@pytest.mark.slow
def test_a_lobby_and_a_game_of_real_dice_have_chances_too(server):
    assert chances_of(server.new_game(["Zoé"], rules="simple", start=False)) == [1]
    game = server.new_game(rules="simple", dice="real")
    game.do("write", box="libre.yam", points=50)
    ahead, behind = chances_of(game)
    assert (ahead > 0.7, ahead + behind) == (True, pytest.approx(1))
    assert refusal(server.client.get("/api/watch/nothing/chances")) == (404, "game_not_found")


@pytest.mark.slow
def test_the_adviser_takes_a_target_or_rivals(server):
    sheet = all_written_but("simple", "libre.yam")
    position = {"rules": "simple", "sheet": sheet, "dice": [6, 6, 1, 6, 6], "throw": 2}
    goals = [{"target": 50}, {"rivals": [sheet | {"libre.yam": 50}]}]
    chances = [ask(server, **position, **goal).json()["options"][0]["chance"] for goal in goals]
    assert chances == pytest.approx([1 / 6, 1 / 12], abs=1e-5)
    assert refusal(ask(server, **position, **goals[0], **goals[1]))[1] == "options_clash"
