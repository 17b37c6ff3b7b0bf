"""Five alike once the Yam box is written: the joker, and the extra Yam. Both need a single column."""

from collections.abc import Mapping

from yam.rules.dice import DICE_COUNT, FACES, Dice
from yam.rules.ruleset import Box, RuleSet


def _is_further_yam(rules: RuleSet, written: Mapping[str, int], dice: Dice) -> bool:
    return rules.yam_box is not None and rules.yam_box.name in written and len(set(dice)) == 1


def joker_points(rules: RuleSet, written: Mapping[str, int], dice: Dice) -> dict[str, int] | None:
    """The boxes that these dice may go into as a joker, with their points. None if they are no joker."""
    if not (rules.joker and _is_further_yam(rules, written, dice)):
        return None
    face, boxes = dice[0], [box for box in rules.boxes if box.name not in written]
    own = [box for box in boxes if box.row.face == face]
    if rules.joker == "forced":
        boxes = own or [box for box in boxes if not box.row.face] or boxes
    return {box.name: box.row.scores[dice] if own else box.row.joker_score(face) for box in boxes}


def earns_extra(rules: RuleSet, written: Mapping[str, int], dice: Dice) -> bool:
    """Whether writing these dice adds an extra Yam."""
    return extra_at_stake(rules, written) and len(set(dice)) == 1


def extra_at_stake(rules: RuleSet, written: Mapping[str, int]) -> bool:
    """Whether the rules pay for extra Yams, and the Yam box holds points."""
    return bool(rules.extra_yam and rules.yam_box and written.get(rules.yam_box.name))


def extra_points(rules: RuleSet, box: Box) -> tuple[int, ...]:
    """The points that an extra Yam can leave in a box, lowest first."""
    if box == rules.yam_box:
        return ()
    plain = {box.row.scores[(face,) * DICE_COUNT] for face in FACES}
    as_joker = {box.row.joker_score(face) for face in FACES}
    return tuple(sorted(as_joker if rules.joker == "forced" else plain | as_joker))


def most_extras(rules: RuleSet, written: Mapping[str, int]) -> int:
    """How many of the written boxes may have come from an extra Yam."""
    if not extra_at_stake(rules, written):
        return 0
    return sum(points in extra_points(rules, rules.box(name)) for name, points in written.items())
