"""The codes that people type: a table's, and a guest's ticket."""

import secrets
from collections import deque

from ..table.names import guest_identity
from ..table.state import Table

_LETTERS = "BCDFGHJKMNPQRSTVWXZ"  # no vowels, so that no code is a word


def _letters(length: int) -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(length))


def table_code() -> str:
    return _letters(5)


class Tickets:
    """A ticket is short, so two guests at a party would often draw the same one if nothing prevented it."""

    def __init__(self) -> None:
        self._newest: deque[str] = deque(maxlen=2000)  # their tables may not have heard of them yet

    def new_identity(self, table: Table | None) -> str:
        while True:
            identity = guest_identity(_letters(4))
            if not (identity in self._newest or (table and (table.knows(identity) or table.find(identity)))):
                self._newest.append(identity)
                return identity
