import pytest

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
