"""What a table chooses before it plays."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, get_args

from yam.rules.fields import Fields

DiceSource = Literal["app", "real"]
PlayOrder = Literal["turns", "race"]
SkipCost = Literal["pass", "strike"]
BotLevel = Literal["novice", "regular", "expert", "queen"]

BOT_LEVELS: tuple[BotLevel, ...] = get_args(BotLevel)
MIN_CLOCK_S, MAX_CLOCK_S = 2, 600
REAL_DICE_CLOCK_FACTOR = 4
MAX_PACE_MS = 10_000


@dataclass(frozen=True, slots=True)
class Settings:
    dice: DiceSource = "app"
    order: PlayOrder = "turns"
    clock_s: int | None = None
    on_timeout: SkipCost = "pass"
    """Always `strike` in a race, where nobody is waiting for the dice."""
    auto_throw: bool = False
    """Whether a turn's first throw is automatic."""
    hints: bool = False

    def __post_init__(self) -> None:
        fields = Fields({name: getattr(self, name) for name in self.__slots__})
        fields.choice("dice", get_args(DiceSource))
        fields.choice("order", get_args(PlayOrder))
        fields.choice("on_timeout", get_args(SkipCost))
        fields.flag("auto_throw")
        fields.flag("hints")
        if self.clock_s is not None:
            fields.integer("clock_s", MIN_CLOCK_S, MAX_CLOCK_S)
        if self.order == "race":
            object.__setattr__(self, "on_timeout", "strike")

    @classmethod
    def from_dict(cls, data: Mapping[str, object]) -> "Settings":
        Fields(data, "settings").only(*cls.__slots__)
        return cls(**data)  # type: ignore[arg-type]  # __post_init__ checks each value

    @property
    def allowance_ms(self) -> int | None:
        """The time that a clock starts with."""
        if self.clock_s is None:
            return None
        return self.clock_s * 1000 * (REAL_DICE_CLOCK_FACTOR if self.dice == "real" else 1)
