"""A game that has been read and is still to be replayed, which takes far longer."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from yam.live.ports import GameIds, Stored
from yam.rules import RuleSet
from yam.store.damage import reading_a_game
from yam.table.codec import entry_from_dict
from yam.table.game import Draft
from yam.table.replay import replay
from yam.table.state import Table


@dataclass
class Unplayed:
    ids: GameIds
    secret: str
    grants: Mapping[str, str]
    rules: RuleSet
    texts: Sequence[str]
    """The events, as they are stored."""
    table: Table | None
    """What the events before them have made."""

    def play(self, most: int) -> None:
        """Replay the next events."""
        self.table, self.texts = self._after(self.texts[:most]), self.texts[most:]

    def finish(self) -> Stored:
        return Stored(self.ids, Draft(self._after(self.texts), self.secret), self.grants)

    @reading_a_game()
    def _after(self, texts: Sequence[str]) -> Table:
        return replay(self.rules, (entry_from_dict(json.loads(text)) for text in texts), self.table)
