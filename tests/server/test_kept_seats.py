from yam.live.keys import new_id


def keep(server, tokens, cookie="", **headers):
    answer = server.client.post(
        "/api/kept-seats", json={"tokens": tokens}, headers={"Cookie": cookie} | headers
    )
    server.client.cookies.delete("yam_seats")
    return answer


def test_the_cookie_holds_the_latest_forty_seats_and_nothing_else(server):
    old = {new_id(): new_id() for _ in range(40)}
    cookie, *attributes = keep(server, old).headers["set-cookie"].split("; ")
    assert {"HttpOnly", "Path=/api/kept-seats", "SameSite=lax"} < set(attributes)
    assert len(cookie) < 4000

    new = {new_id(): new_id(), next(iter(old)): new_id()}
    kept = keep(server, {"a; Path=/": new_id(), new_id(): "é" * 22, **new}, cookie).json()["tokens"]
    assert list(kept.items()) == [*new.items(), *list(old.items())[1:39]]
    assert keep(server, {}, "yam_seats=damaged").json() == {"tokens": {}}
    assert keep(server, {}, cookie, Origin="http://other.test").status_code == 403
