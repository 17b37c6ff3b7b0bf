"""A game's date, length and marks in words."""

import datetime
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from babel.dates import format_date

from yam.i18n import Language
from yam.rules import RuleSet
from yam.store.results import Result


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

    def games(self, count: int) -> str:
        return self.lang.ngettext("{n} game", "{n} games", count)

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
