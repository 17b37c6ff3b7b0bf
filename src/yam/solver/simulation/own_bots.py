"""Bots that programmers write: finding one by its name, and letting it play a turn under watch."""

import traceback
from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path

from yam.rules import IllegalError, MalformedError, Solitaire, YamError
from yam.solver.options import Keep, Option

OwnBot = Callable[[Solitaire], Option]
Bot = str | OwnBot


def find_bot(bot: Bot, levels: Sequence[str]) -> Bot:
    """One of the levels, or a function, which may be named as `module:function`."""
    if callable(bot) or bot in levels:
        return bot
    module, _, name = str(bot).partition(":")
    if not (module and name):
        raise MalformedError("bad_choice", key="bot", value=bot, choices=(*levels, "module:function"))
    try:
        function: OwnBot = getattr(import_module(module), name)
        if not callable(function):
            raise TypeError(f"{name} is not a function")
    except (Exception, SystemExit) as error:
        raise MalformedError("bot_not_loaded", name=bot, **_fault(error)) from error
    return function


def name_of(bot: Bot) -> str:
    if isinstance(bot, str):
        return bot
    return f"{bot.__module__}:{bot.__name__}" if hasattr(bot, "__name__") else type(bot).__name__


def play_turn(
    bot: OwnBot, position: Solitaire, faces: Sequence[Sequence[int]]
) -> list[tuple[Option, Solitaire]]:
    """Each option of the turn and where it leads, from the first throw. `faces` is `[throw][position]`."""
    steps: list[tuple[Option, Solitaire]] = [(Keep(()), position := position.throw(faces[0]))]
    while position.throws:
        try:
            option = bot(position)
        except (Exception, SystemExit) as error:
            raise YamError("bot_crashed", **_facts(bot, position), **_fault(error)) from error
        try:
            position = position.play(option, faces[position.throws % len(faces)])
        except YamError as error:
            raise IllegalError("bot_illegal", **_facts(bot, position), cause=error) from error
        steps.append((option, position))
    return steps


def _facts(bot: OwnBot, position: Solitaire) -> dict[str, object]:
    return {
        "name": name_of(bot),
        "turn": len(position.sheet) + 1,
        "dice": position.dice,
        "position": position,
    }


def _fault(error: BaseException) -> dict[str, str]:
    """The error, and the last line that it went through in the programmer's own file."""
    frames = [
        frame for frame in traceback.extract_tb(error.__traceback__) if "importlib" not in frame.filename
    ]
    own = [frame for frame in frames[1:] if frame.filename == frames[1].filename]
    place = f"{Path(own[-1].filename).name}:{own[-1].lineno}" if own else type(error).__name__
    return {"reason": f"{type(error).__name__}: {error}" if own else str(error), "place": place}
