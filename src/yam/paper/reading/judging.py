"""What the numbers of a line or a column say of it, whatever it is called."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import accumulate, pairwise
from statistics import fmean

Series = Mapping[int, float]
"""The numbers of a line or a column, by place. The 0 of an absent player is not among them."""

_SCORES = range(50, 1900)
_SUSPECTS_FIRST, _SUSPECTS_LAST = 3, 8


def is_score(value: float | None) -> bool:
    """Whether a whole game could plausibly give it. Ranks, stakes and years fall outside."""
    return value is not None and _SCORES.start <= value < _SCORES.stop


def counts_up(values: Sequence[float], *, repeats: bool = False) -> bool:
    steps = {after - before for before, after in pairwise(values)}
    return steps == ({0, 1} if repeats else {1})


def summaries(series: Mapping[int, Series], exempt: Collection[int] = ()) -> Iterator[tuple[int, str, bool]]:
    """Those that sum up the ones before or after them, each with how, and whether that could be chance."""
    places = list(series)
    suspects = {*places[:_SUSPECTS_FIRST], *places[-_SUSPECTS_LAST:]} - set(exempt)
    for _ in range(2):
        kept: list[int] = []
        for at in places:
            others = [series[other] for other in kept] if at in suspects else []
            if others and (how := _summary(series[at], others)):
                yield at, how, len(series[at]) < 2 or (len(others) > 1 and series[at] in others)
            else:
                kept.append(at)
        places = kept[::-1]


def _summary(own: Series, others: Sequence[Series]) -> str | None:
    if len(own) > 2 and any(list(accumulate(other.values())) == list(own.values()) for other in others[-8:]):
        return "sum"
    if len(others) < 2:
        return None
    misses = dict.fromkeys(("mean", "best", "worst", "sum", "gap"), 0)
    for place, value in own.items():
        beside = sorted(other[place] for other in others if place in other) or [0]
        right = {
            "mean": (fmean(beside), sum(beside) / len(others)),
            "best": (beside[-1],),
            "worst": (beside[0],),
            "sum": (sum(beside),),
            "gap": (beside[-1] - beside[0], beside[-1] - beside[-2:][0]),
        }
        for how, results in right.items():
            misses[how] += all(abs(value - result) >= 1 for result in results)
        if min(misses.values()) > len(own) // 5:  # A few may have been worked out wrongly.
            return None
    return min(misses, key=misses.__getitem__) if own else None
