"""A spreadsheet, read with what the club knows: its rules, its games, and the answers given before."""

import datetime
import statistics
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING

from yam.club.house_rules import list_rules
from yam.club.imports.matching import Incoming, near_twins, new_places
from yam.club.paper_games import as_game, seat_names
from yam.club.records import checked_game
from yam.live.keys import new_id
from yam.paper import MAX_FILE_BYTES
from yam.paper.reading.choices import Choices, Memory, Note
from yam.paper.reading.context import Context
from yam.paper.reading.proposal import Found, Proposal
from yam.paper.reading.reader import propose
from yam.paper.reading.tabs import Budget
from yam.rules import RuleSet, YamError
from yam.rules.text import fold
from yam.store import Database, import_memory
from yam.store.bin import binned_results
from yam.store.history import read_history
from yam.store.results import DAY_MS, EPOCH, Result

if TYPE_CHECKING:
    from yam.club.imports.sources import Decisions, Upload


@dataclass
class Spreadsheet:
    proposal: Proposal
    choices: Choices
    games: list[Incoming] = field(default_factory=list)
    """The proposal's good games, in the same order."""

    def obstacles(self, decided: "Decisions") -> list[list[Note]]:
        """With `skip_faulty`, nothing is asked about a game that has a fault."""
        games = [
            game for game in self.proposal.games if game.left_out or not (decided.skip_faulty and game.faulty)
        ]
        levels = ["fault"] * (not decided.skip_faulty) + ["question"] * (not decided.accept)
        return replace(self.proposal, games=games).grouped(*levels)

    def changes(
        self, database: Database, club_id: str, known: Sequence[Result], key_of: Callable[[str], str]
    ) -> tuple[dict[int, str | None], set[int]]:
        """The places of the games to store, each with the id that it replaces, and of those in the bin."""
        # The file does not undo what was corrected or deleted in the club.
        corrected = list(import_memory.load_earlier_versions(database, club_id))
        binned = list(binned_results(database, club_id))
        new, unclaimed = new_places(self.games, known, key_of, corrected + binned)
        missing = new_places(self.games, known, key_of, corrected)[0] if binned else new
        changes: dict[int, str | None] = dict.fromkeys(new)
        found = self.proposal.good_games
        for place, twin in near_twins({at: self.games[at].result for at in new}, unclaimed, key_of).items():
            answer = self._ask_about_twin(found[place], self.games[place].result, twin)
            if answer == "keep_ours":
                del changes[place]
            elif answer == "replace":
                changes[place] = twin.id
        return changes, set(missing) - set(new)

    def _ask_about_twin(self, found: Found, new: Result, old: Result) -> str:
        def described(result: Result) -> str:
            facts = [", ".join(f"{score.name} {score.total}" for score in result.scores)]
            facts += [result.date] if result.date and new.date != old.date else []
            return " · ".join(facts + [result.rules.name] * (new.rules.name != old.rules.name))

        question = found.start.problem("near_twin", before=described(old), after=described(new))
        answers = "replace", "keep_ours", "add"
        return self.choices.ask(found.notes, question, answers, found.places, found.identity)

    def remember(self, database: Database, club_id: str, number: int, *, accepted: bool) -> None:
        if memory := self.choices.memory(with_proposed=accepted):
            import_memory.save_answers(database, club_id, number, memory)


def read_spreadsheet(database: Database, club_id: str, upload: "Upload") -> Spreadsheet:
    decided, house_rules = upload.decisions, list_rules(database, club_id)
    earlier = [Memory(*one) for one in import_memory.load_answers(database, club_id)]
    choices = Choices(decided.choices, earlier, forgetting=decided.forget)
    budget, played = Budget(min(upload.max_bytes, MAX_FILE_BYTES)), _played(database, club_id, house_rules)
    context = Context(upload.rules, house_rules, "struck", budget, choices, played)
    today = EPOCH + datetime.timedelta(upload.now_ms // DAY_MS)
    proposal = propose(upload.content, upload.file_name, context, decided.encoding, today)
    sheet = Spreadsheet(proposal, choices)
    # The games of one day keep the file's order, and follow those that were added earlier in the day.
    first_ms = min(upload.now_ms % DAY_MS, DAY_MS - len(proposal.games))
    for place, found in enumerate(proposal.good_games):
        names = seat_names(found.game, upload.lang)
        try:
            game = as_game(found.game, names, first_ms + place)
        except YamError as cause:
            found.refuse(found.start.problem("bad_cell", cause=cause))
            found.leave_out_if_chosen(choices)
            continue
        nameless = [name for name, player in zip(names, found.players, strict=True) if not player.name]
        # The sheets are kept by the events too, but the table also keeps what was worked out from them.
        stored = partial(checked_game, found.rules, game.entries, "finished", game.secret)
        sheet.games.append(Incoming(Result.of(new_id(), game), stored, found.start.place, nameless))
    if nameless_games := sum(bool(one.nameless) for one in sheet.games):
        example = next(name for one in sheet.games for name in one.nameless)
        proposal.notes.append(Note("warning", YamError("names_made_up", count=nameless_games, name=example)))
    if choices.recalled:
        proposal.notes.append(Note("warning", YamError("answers_recalled")))
    return sheet


def _played(database: Database, club_id: str, house_rules: Sequence[RuleSet]) -> dict[RuleSet, float]:
    """Most played first, each with its usual total. House rules that were edited count as they now are."""
    current = {fold(rules.name): rules for rules in house_rules}
    totals: dict[RuleSet, list[int]] = defaultdict(list)
    with read_history(database, club_id) as history:
        for result in history.listed():
            if result.counts:
                rules = current.get(fold(result.rules.name), result.rules)
                totals[rules] += [score.total for score in result.finishers]
    most_played = sorted(totals, key=lambda rules: -len(totals[rules]))
    return {rules: statistics.median(totals[rules]) for rules in most_played if totals[rules]}
