"""What the numbers of a line or a column say of it, whatever it is called."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import accumulate, groupby, pairwise
from statistics import fmean, median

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


def score_in(text: str) -> int | None:
    """The one score among words, as in `about 712` or `712 (2 Yams)`."""
    found = [int(digits) for digits in re.findall(r"\d+", text[:200]) if is_score(int(digits))]
    return found[0] if len(found) == 1 else None


def creeps(values: Sequence[float]) -> bool:
    """Scores scatter, where a target stands still and the numbers of a pad's sheets creep up."""
    return len(values) > 2 and list(values) == sorted(values) and values[-1] <= 1.02 * values[0]


def seats_players(texts: Sequence[str], names: Sequence[str]) -> bool:
    """Whether these cells cut the names beside them into games: runs of a value, with nobody twice in one."""
    runs = [len(list(run)) for _, run in groupby(texts)]
    once_each = len(set(zip(texts, names, strict=False))) == len(texts) == len(names)
    return once_each and len(runs) == len(set(texts)) and median(runs or [0]) > 1


def summaries(series: Mapping[int, Series], exempt: Collection[int] = ()) -> Iterator[tuple[int, str, bool]]:
    """Those that sum up the ones before, after or around them: how, and whether that could be chance."""
    places = list(series)
    suspects = {*places[:_SUSPECTS_FIRST], *places[-_SUSPECTS_LAST:]} - set(exempt)
    # Against those before, then against those after, since each pass reverses the order; then against all.
    for around in (False, False, True):
        kept: list[int] = []
        for at in places:
            compared = (places if around and len(series[at]) > 2 else kept) if at in suspects else []
            others = [series[other] for other in compared if other != at]
            if others and (how := _summary(series[at], others)):
                yield at, how, len(series[at]) < 2 or (len(others) > 1 and series[at] in others)
            else:
                kept.append(at)
        places = kept[::-1]


def _summary(own: Series, others: Sequence[Series]) -> str | None:
    for other in others[-8:] if len(own) > 2 else ():
        sums = list(accumulate(other.values()))
        means = [total / count for count, total in enumerate(sums, 1)]
        for how, running in (("sum", sums), ("mean", means)) if len(sums) == len(own) else ():
            if all(abs(a - b) < 1 for a, b in zip(running, own.values(), strict=True)):
                return how
    if len(others) < 2:
        return None
    misses = dict.fromkeys(("mean", "best", "worst", "sum", "gap"), 0)
    record = 0.0
    for place, value in own.items():
        beside = sorted(other[place] for other in others if place in other) or [0]
        record = max(record, beside[-1])
        right = {
            "mean": (fmean(beside), sum(beside) / len(others), median(beside)),
            "best": (beside[-1], record),
            "worst": (beside[0],),
            "sum": (sum(beside),),
            "gap": (beside[-1] - beside[0], beside[-1] - beside[-2:][0]),
        }
        for how, results in right.items():
            misses[how] += all(abs(value - result) >= 1 for result in results)
        if min(misses.values()) > len(own) // 5:  # A few may have been worked out wrongly.
            return None
    return min(misses, key=misses.__getitem__) if own else None
