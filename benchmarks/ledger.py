"""What one phone was told about a game, to hold against the game's record after a crash."""

from collections import Counter

_COUNTED = ("throw", "write", "back", "pace")


class Ledger:
    def __init__(self, game_id):
        self.game_id = game_id
        self._shown, self._answered = {}, Counter()
        self._lost = set()
        self._found = Counter()

    def note_shown(self, events):
        """Returns those that are new. They include what nobody asked for: bots' moves and clocks' skips."""
        fresh = [event for event in events if event["seq"] not in self._shown]
        self._shown |= {event["seq"]: event for event in fresh}
        return fresh

    def note_answered(self, command):
        self._answered[command["do"], command.get("seat")] += 1

    def audit(self, record):
        """The moves lost and doubled since the last audit. No command may be waiting for its answer."""
        events = {event["seq"]: event for event in record["events"]}
        self._lost |= {seq for seq, event in self._shown.items() if events.get(seq) != event}
        joins = [event for event in events.values() if event["type"] == "join"]
        bots = {seat for seat, join in enumerate(joins) if "bot" in join}
        counted = _COUNTED[1:] if events[1]["settings"]["auto_throw"] else _COUNTED
        started = next(seq for seq, event in events.items() if event["type"] == "start")
        stored = Counter(
            (event["type"], event.get("seat"))
            for seq, event in events.items()
            if seq > started and event["type"] in counted and event.get("seat") not in bots
        )
        answered = Counter({key: count for key, count in self._answered.items() if key[0] in counted})
        found = Counter(
            lost=max(len(self._lost), (answered - stored).total()), doubled=(stored - answered).total()
        )
        fresh, self._found = found - self._found, found | self._found
        return fresh
