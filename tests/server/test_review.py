from tests.serving import refusal


def page_of(game):
    return game.server.client.get(f"/g/{game.id}/review")


def test_a_game_without_a_review_says_why(server):
    game = server.new_game()
    assert refusal(page_of(game)) == (409, "game_not_over")
    game.do("abandon")
    assert refusal(page_of(game)) == (409, "game_abandoned")
    assert refusal(page_of(server.new_game(dice="real"))) == (409, "review_needs_dice")
    assert refusal(server.client.get("/g/nothing/review")) == (404, "game_not_found")
