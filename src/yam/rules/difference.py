"""What Plus − Moins is worth."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Difference:
    times: str | None = None
    """The row whose points multiply it."""
    floor: int | None = None

    def worth(self, gap: int, factor: int = 1) -> int:
        """`gap` is Plus − Moins, and `factor` the points in the row `times`."""
        return (gap if self.floor is None else max(gap, self.floor)) * factor
