"""What a command line sent over SSH turns out to mean. The command tree decides; a session carries it out."""

from collections.abc import Callable
from typing import NamedTuple

from ..screens.entry import Interactive
from ..store.site import Account, Site


class Printed(NamedTuple):
    status: int
    out: str
    errors: str


class InChild(NamedTuple):
    """Long work, which in a thread would fight the event loop for the interpreter."""

    command: list[str]


Interpreter = Callable[[Site, Account, str], Printed | InChild | Interactive]
