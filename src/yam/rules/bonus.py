"""The bonus that a column's rows of faces earn."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Step:
    threshold: int
    points: int


@dataclass(frozen=True)
class Bonus:
    points: int
    threshold: int
    steps: tuple[Step, ...] = ()
    """Higher thresholds, rising, whose points replace `points`."""
    per_point: int = 0
    """Added for each point past `threshold`."""

    @property
    def grows(self) -> bool:
        return bool(self.steps or self.per_point)

    def earned(self, upper: int) -> int:
        """The bonus of a column whose rows of faces add up to `upper`."""
        if upper < self.threshold:
            return 0
        reached = [self.points, *(step.points for step in self.steps if upper >= step.threshold)]
        return reached[-1] + self.per_point * (upper - self.threshold)
