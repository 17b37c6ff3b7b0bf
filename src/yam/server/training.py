"""Networks for house rules, trained in the background: one at a time, at the lowest priority."""

import asyncio
import logging

from yam.live.errors import UnavailableError
from yam.rules import RuleSet, YamError
from yam.server.worker import Worker
from yam.solver.networks.paths import network_path, trained_folder
from yam.solver.training.allowance import games_allowed

MOST_WAITING = 16
MOST_NETWORKS = 500
"""About 100 MB. Past it, a server trains no more."""
_LONGEST_TRAINING_S = 6 * 3600
"""Minutes of work, on a slow computer that has better things to do."""

log = logging.getLogger(__name__)


class Trainer:
    """It remembers nothing on disk: after a restart, the next need for a network asks for it again."""

    def __init__(self) -> None:
        self._worker = Worker(
            most_waiting=MOST_WAITING, idle_s=1, niceness=19, longest_job_s=_LONGEST_TRAINING_S
        )
        self._allowed = games_allowed() > 0
        self._trainings: dict[str, asyncio.Task[bool]] = {}
        self._failed: set[str] = set()

    def ask_for(self, rules: RuleSet) -> asyncio.Task[bool] | None:
        """The training of these rules, which says whether it gave a network. None if there will be none."""
        fingerprint = rules.fingerprint
        if not self.is_training(fingerprint) and self._should_train(rules):
            self._trainings[fingerprint] = asyncio.create_task(self._train(rules))
        return self._trainings.get(fingerprint)

    def is_training(self, fingerprint: str) -> bool:
        return fingerprint in self._trainings

    def stop(self) -> None:
        for training in self._trainings.values():
            training.cancel()
        self._worker.stop()

    def _should_train(self, rules: RuleSet) -> bool:
        if not self._allowed or rules.fingerprint in self._failed or network_path(rules):
            return False
        kept = len(list(trained_folder().glob("*.network")))
        return len(self._trainings) < MOST_WAITING and kept + len(self._trainings) < MOST_NETWORKS

    async def _train(self, rules: RuleSet) -> bool:
        try:
            if await self._worker.run(_ensure_network, rules):
                return True
        except UnavailableError:
            return False  # Its process was killed. The next need starts another.
        except Exception as error:
            log.error("No network could be trained: %s", error, exc_info=not isinstance(error, YamError))
        finally:
            del self._trainings[rules.fingerprint]
        self._failed.add(rules.fingerprint)
        return False


def _ensure_network(rules: RuleSet) -> bool:
    from yam.solver.training.first_need import ensure_network

    return ensure_network(rules)
