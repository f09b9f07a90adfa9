"""Names for seats, and the identities that own them."""

import re
from collections.abc import Collection
from random import Random

from ..errors import Refusal
from ..game.computer import LEVELS
from ..game.pieces import Seat
from ..text import excerpt, narrowed

LONGEST_NAME = 12
_GUEST = "guest:"  # no account's name has a colon


def guest_identity(ticket: str) -> str:
    """A guest is known by a secret ticket, which is how they get their own seat back and nobody else does."""
    return _GUEST + ticket


def is_guest(identity: str) -> bool:
    return identity.startswith(_GUEST)


def ticket_of(identity: str) -> str:
    return identity.removeprefix(_GUEST) if is_guest(identity) else ""


def own_name(account: str, taken: Collection[str] = ()) -> str:
    name = re.sub(r"\+[0-9]{3,}$", "", account).upper()[:LONGEST_NAME]
    numbered = (name[: LONGEST_NAME - len(str(number))] + str(number) for number in range(2, len(taken) + 3))
    return name if name not in taken else next(choice for choice in numbered if choice not in taken)


def typed_name(text: str, taken: Collection[str]) -> str:
    name = narrowed(text.upper()).upper()
    if not text.isprintable() or not re.match(r"\w", name) or len(name) > LONGEST_NAME:
        raise Refusal(
            f"A name is up to {LONGEST_NAME} characters and starts with a letter or digit, not '{excerpt(text, 20)}'."
        )
    if name in taken:
        raise Refusal(f"The name {name} is taken.")
    return name


def typed_level(text: str) -> str:
    if (level := text.strip().lower()) not in LEVELS:
        raise Refusal(f"A computer is {', '.join(LEVELS)}, not '{excerpt(level, 20)}'.")
    return level


def computer(level: str, taken: Collection[str], rng: Random) -> Seat:
    level = typed_level(level)
    return Seat(
        rng.choice([name for name in LEVELS[level].names if name not in taken] or [own_name(level, taken)]), level
    )
