import json

from tests.table.playing import finish, started


def test_an_honest_record_passes_and_a_changed_die_fails_in_one_line(run_yam, tmp_path):
    data, file = finish(started(1, "simple")).record.to_dict(), tmp_path / "game.json"
    file.write_text(json.dumps(data))
    assert json.loads(run_yam("verify", file, "--json").stdout)["throws"] == 12

    next(event for event in data["events"] if event["type"] == "throw")["dice"].reverse()
    file.write_text(json.dumps(data))
    refused = run_yam("verify", file)
    assert (refused.returncode, refused.stdout) == (1, "")
    assert refused.stderr.startswith("yam: Event 4 shows the dice")
    assert refused.stderr.count("\n") == 1
