import json
from pathlib import Path

from tests.engine.judge import bare_kit
from tests.engine.node import run_node
from yam import load_rules

HERE = Path(__file__).parent
SIMPLE_KIT = bare_kit(load_rules("simple"))


def ask_all(*questions):
    """The answers of functions in questions.js, each given with its arguments."""
    return json.loads(run_node(HERE / "questions.js", questions))


def ask(*question):
    return ask_all(question)[0]


def records(*games):
    return [game.record.to_dict() for game in games]


def link_of(*games):
    return ask("share", bare_kit(games[0].table.rules), records(*games))
