"""The club's figures in words, for its pages and for the terminal."""

import datetime
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal

from babel.dates import format_date

from yam.club.stats.players import Player
from yam.club.stats.records import Feat
from yam.i18n import N_, Language
from yam.rules import RuleSet
from yam.store.results import Result

UNKNOWN = "–"

_FEATS = {
    "best": N_("Best score"),
    "yams": N_("Most Yams in a game"),
    "streak": N_("Most wins in a row"),
    "margin": N_("Widest lead"),
    "column": N_("Best column"),
    "worst": N_("Lowest score"),
}


@dataclass(frozen=True)
class Wording:
    lang: Language

    def date(self, date: str | None) -> str:
        if date is None:
            return self.lang.gettext("No date")
        return format_date(datetime.date.fromisoformat(date), "d MMM y", self.lang.code)

    def day(self, at_ms: int) -> str:
        return self.date(datetime.date.fromtimestamp(at_ms / 1000).isoformat())

    def duration(self, duration_ms: int) -> str:
        minutes, seconds = divmod(max(1, round(duration_ms / 1000)), 60)
        return f"{minutes}\xa0min\xa0{seconds:02}" if minutes else f"{seconds}\xa0s"

    def figure(self, value: float | None, decimals: int = 0, *, signed: bool = False) -> str:
        if value is None:
            return UNKNOWN
        # As at school. Python takes a half to the even side.
        rounded = Decimal(str(value)).quantize(Decimal(10) ** -decimals, ROUND_HALF_UP)
        return self.lang.number(float(rounded), decimals, signed=signed)

    def share(self, fraction: float) -> str:
        return self.lang.gettext("{number}%", number=self.figure(100 * fraction))

    def games(self, count: int) -> str:
        return self.lang.ngettext("{n} game", "{n} games", count)

    def feat(self, feat: Feat) -> tuple[str, str]:
        """A record's title and its value."""
        if feat.kind != "fastest":
            return self.lang.gettext(_FEATS[feat.kind]), self.lang.number(feat.value)
        title = self.lang.ngettext("Fastest game, {n} player", "Fastest game, {n} players", len(feat.players))
        return title, self.duration(feat.value)

    def figures(self, player: Player) -> dict[str, str]:
        """A player's statistics, by title."""
        _ = self.lang.gettext
        pace = player.seconds_a_turn
        return {
            _("Games"): self.figure(player.games),
            _("Wins"): self.figure(player.wins),
            _("Mean"): self.figure(player.mean, 1),
            _("Best score"): self.figure(player.best),
            _("Lowest score"): self.figure(player.worst),
            _("Yams"): self.figure(player.yams if player.sheets else None),
            _("Time a turn"): UNKNOWN if pace is None else f"{self.figure(pace, 1)}\xa0s",
            _("Turns skipped"): self.figure(player.skips),
            _("Luck a game"): self.figure(player.luck, 1, signed=True),
            _("Points lost a game"): self.figure(player.points_lost, 1),
        }

    def marks(self, result: Result) -> list[str]:
        """What sets a game apart."""
        _ = self.lang.gettext
        marks = {
            _("Abandoned"): result.abandoned,
            _("With hints"): result.hinted,
            _("Paper"): result.imported,
            _("Challenge"): result.seed is not None,
            _("not a first try"): result.retry,
            _("Being corrected"): result.since_end,
        }
        return [mark for mark, applies in marks.items() if applies]

    def titles(self, rule_sets: Mapping[str, RuleSet]) -> dict[str, str]:
        """A title for each key. House rules that were edited between games share a name, and get numbers."""
        uses: Counter[str] = Counter()
        titles = {}
        for key, rules in rule_sets.items():
            uses[title := self.lang.rules(rules)] += 1
            titles[key] = title if uses[title] == 1 else f"{title} ({uses[title]})"
        return titles
