import pytest

from tests.server.visitors import house_rules, save_rules, visitor
from tests.serving import refusal
from yam.rules import built_in_rules, rules_from_dict, rules_from_toml, rules_to_toml

AWKWARD_NAME = 'Zoé;"Z" <b>🎲</b> a/b?c=1'


@pytest.fixture
def member(server):
    with visitor(server) as caller:
        yield caller


def saved(caller):
    return caller.client.get("/api/club/rules").raise_for_status().json()


def test_the_first_save_founds_a_club_that_nobody_else_sees(server, member):
    assert saved(member) == []
    rules = house_rules("Mamie")
    save_rules(member, rules).raise_for_status()
    assert saved(member) == [{"name": "Mamie", "rules": rules}]
    with visitor(server) as stranger:
        save_rules(stranger, house_rules("Papi")).raise_for_status()
        for path in ("/api/house-rules/editor", "/house-rules/rules.toml", "/print/sheet.pdf"):
            assert refusal(stranger.client.get(path, params={"rules": "Mamie"})) == (404, "rules_not_offered")
        stranger.client.delete("/api/club/rules", params={"name": "Mamie"}).raise_for_status()
    assert [item["name"] for item in saved(member)] == ["Mamie"]


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        (house_rules("Reines"), (409, "rules_name_built_in")),
        (house_rules(" "), (422, "bad_text")),
        (house_rules("Mamie", columns=[]), (422, "bad_list")),
        ("reines", (422, "bad_request")),
    ],
)
def test_refused_rules_leave_no_club_behind(member, rules, expected):
    assert refusal(save_rules(member, rules)) == expected
    assert not member.client.cookies


@pytest.mark.slow
def test_editing_or_deleting_rules_never_changes_a_game(start_server):
    server = start_server()
    save_rules(server, house_rules("Mamie", bonus={"points": 100, "threshold": 1})).raise_for_status()
    over, under_way = (server.new_game(["Zoé"], rules=saved(server)[0]["rules"]) for _ in range(2))
    before = over.finish()["seats"][0], over.record()
    assert before[0]["columns"]["libre"]["bonus"] == 100

    save_rules(server, house_rules("MAMIE", base="yatzy", bonus=False)).raise_for_status()
    assert [(item["name"], item["rules"]["bonus"]) for item in saved(server)] == [("MAMIE", False)]
    assert (over.state()["seats"][0], over.record()) == before
    server.client.delete("/api/club/rules", params={"name": "mamie"}).raise_for_status()
    assert saved(server) == []
    server.stop()
    server.start()  # The games now come from the disk.
    assert (over.state()["seats"][0], over.record()) == before
    seat = under_way.finish()["seats"][0]
    assert (len(seat["sheet"]), seat["columns"]["libre"]["bonus"]) == (12, 100)


def test_a_download_reads_back_and_its_name_stays_text(member):
    rules = house_rules(AWKWARD_NAME, base="sommes")
    save_rules(member, rules).raise_for_status()
    answer = member.client.get("/house-rules/rules.toml", params={"rules": AWKWARD_NAME})
    assert answer.headers["content-disposition"] == 'attachment; filename="yam-zoe-z-b-b-a-b-c-1.toml"'
    assert rules_from_toml(answer.text) == rules_from_dict(rules)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_reads_as_people_save_it(member, encoding):
    text = 'base = "simple"\r\ncolumns = [{ name = "libre", label = "Fée" }]\r\n'
    files = {"file": ("Chez Mémé.toml", text.encode(encoding))}
    draft = member.client.post("/api/house-rules/read", files=files).raise_for_status().json()
    assert (draft["rules"]["name"], draft["rules"]["columns"][0]["label"]) == ("Chez Mémé", "Fée")
    assert rules_from_dict(draft["rules"]).rows == built_in_rules("simple").rows


@pytest.mark.parametrize(
    ("content", "expected"),
    [(b"name = ", (422, "bad_toml")), (b"", (422, "missing_key")), (b"#" * 70_000, (413, "body_too_large"))],
    ids=["broken", "empty", "huge"],
)
def test_a_bad_file_is_refused(member, content, expected):
    answer = member.client.post("/api/house-rules/read", files={"file": ("rules.toml", content)})
    assert refusal(answer) == expected


def test_a_name_is_never_taken_for_a_file(member, tmp_path):
    file = tmp_path / "secret.toml"
    file.write_text(rules_to_toml(built_in_rules("simple")))
    answer = member.client.get("/house-rules/rules.toml", params={"rules": str(file)})
    assert refusal(answer) == (404, "rules_not_offered")
