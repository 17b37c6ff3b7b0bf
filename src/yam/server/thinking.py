"""The solver, as jobs for workers. Its numerics load there, never in the server's process."""

from collections.abc import Sequence

from yam import solver
from yam.rules import BUILT_IN_RULES, RuleSet, Sheet, Solitaire, built_in_rules
from yam.server.training import Trainer
from yam.server.worker import Worker
from yam.table.settings import BotLevel


class Workers:
    """Separate queues, so that nothing slow stands in front of a table that waits for its bot."""

    def __init__(self) -> None:
        self.chores = Worker(most_waiting=16, idle_s=60, niceness=10)
        """Reviews, PDFs and the club's pages."""
        # It remembers what it has checked for a preview, for as long as she may take to read it.
        self.files = Worker(most_waiting=16, idle_s=600, niceness=12)
        """Imports and exports."""
        self.trainer = Trainer()
        self._usual_rules = Worker(most_waiting=2000, idle_s=900, niceness=2)
        self._house_rules = Worker(most_waiting=64, idle_s=300, niceness=5)

    def _solver(self, rules: RuleSet) -> Worker:
        """The queue for bots and advice. House rules have their own, as each may need tables solved."""
        usual = any(rules.fingerprint == built_in_rules(name).fingerprint for name in BUILT_IN_RULES)
        return self._usual_rules if usual else self._house_rules

    def learn(self, rules: RuleSet) -> None:
        self.trainer.ask_for(rules)

    async def advise(
        self, position: Solitaire, target: int | None = None, rivals: Sequence[Sheet] = ()
    ) -> solver.Advice:
        return await self._solver(position.rules).run(_advise, position, target, rivals)

    async def choose(
        self, position: Solitaire, level: BotLevel, seed: int, rivals: Sequence[Sheet]
    ) -> solver.Option:
        return await self._solver(position.rules).run(_choose, position, level, seed, rivals)

    def stop(self) -> None:
        for worker in (self.chores, self.files, self.trainer, self._usual_rules, self._house_rules):
            worker.stop()


def _advise(position: Solitaire, target: int | None, rivals: Sequence[Sheet]) -> solver.Advice:
    return solver.advise(position, target=target, rivals=rivals)


def _choose(position: Solitaire, level: BotLevel, seed: int, rivals: Sequence[Sheet]) -> solver.Option:
    return solver.choose(position, level, seed, rivals)
