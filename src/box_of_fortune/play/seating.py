"""Names for seats."""

import random
import re
from collections.abc import Collection

from ..errors import Refusal
from ..game.computer import LEVELS
from ..game.state import Seat
from ..store.site import Account
from ..text import excerpt, to_ascii

LONGEST_NAME = 12


def own_name(account: Account, taken: Collection[str] = ()) -> str:
    name = account.name.upper()[:LONGEST_NAME]
    numbered = (name[: LONGEST_NAME - len(str(number))] + str(number) for number in range(2, len(taken) + 3))
    return next(choice for choice in (name, *numbered) if choice not in taken)


def typed_name(text: str, taken: Collection[str]) -> str:
    name = to_ascii(text).upper()
    if not text.isprintable() or not re.match(r"\w", name) or len(name) > LONGEST_NAME:
        raise Refusal(
            f"A name is up to {LONGEST_NAME} characters and starts with a letter or digit, not '{excerpt(text, 20)}'."
        )
    if name in taken:
        raise Refusal(f"The name {name} is taken.")
    return name


def computer(level: str, taken: Collection[str]) -> Seat:
    level = level.strip().lower()
    if level not in LEVELS:
        raise Refusal(f"A computer is {', '.join(LEVELS)}, not '{excerpt(level, 20)}'.")
    return Seat(random.choice([name for name in LEVELS[level].names if name not in taken] or [level.upper()]), level)
