"""Five dice, and which of them are held."""

import random
from collections.abc import Iterable
from itertools import combinations_with_replacement

from yam.rules.errors import MalformedError

Dice = tuple[int, ...]
"""Five faces from 1 to 6. Each die keeps its position through a turn."""

Hold = tuple[int, ...]
"""The positions, from 0 to 4, of the dice that a throw leaves alone."""

DICE_COUNT = 5
FACES = range(1, 7)
POSITIONS = range(DICE_COUNT)
THROWS_PER_TURN = 3
DISTINCT_THROWS: tuple[Dice, ...] = tuple(combinations_with_replacement(FACES, DICE_COUNT))


def as_dice(faces: Iterable[int]) -> Dice:
    dice = tuple(faces)
    if len(dice) != DICE_COUNT or not all(type(face) is int and face in FACES for face in dice):
        raise MalformedError("bad_dice", dice=dice)
    return dice


def as_hold(positions: Iterable[int]) -> Hold:
    hold = tuple(positions)
    if not all(type(at) is int and at in POSITIONS for at in hold) or len(set(hold)) != len(hold):
        raise MalformedError("bad_hold", hold=hold)
    return tuple(sorted(hold))


def parse_dice(text: str) -> Dice:
    """Read dice as people type them: `12254`, `1 2 2 5 4` or `1,2,2,5,4`."""
    digits = [character for character in text if character not in " ,;-\t"]
    if len(digits) != DICE_COUNT or not all(digit in "123456" for digit in digits):
        raise MalformedError("bad_dice", dice=text)
    return tuple(map(int, digits))


def hold_for(dice: Dice, keep: Iterable[int]) -> Hold:
    """The positions to hold in order to keep these faces."""
    free = list(POSITIONS)
    for face in keep:
        position = next((at for at in free if dice[at] == face), None)
        if position is None:
            raise MalformedError("face_not_thrown", face=face, dice=dice)
        free.remove(position)
    return tuple(at for at in POSITIONS if at not in free)


def roll(source: random.Random | None = None) -> Dice:
    """Five random faces, from the system's randomness unless a generator is given."""
    source = source or random.SystemRandom()
    return tuple(source.choice(FACES) for _ in POSITIONS)
