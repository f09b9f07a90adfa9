"""What a member can ask of a table. The sender goes beside each, filled in by the connection, so none is forged."""

from msgspec import Struct

from ..game.board import Puzzle
from ..game.moves import SeatMove

LONGEST_CHAT = 60


class Command(Struct, frozen=True):
    """One that cannot be obeyed changes nothing, and its sender is told why."""


# Coming and going


class Join(Command, frozen=True):
    identity: str
    name: str  # the account's, for a new seat to be named after
    sysop: bool = False
    watching: bool = False
    origin: str = ""  # a guest's address, which is all that there is to keep them out by
    chosen_name: str = ""
    tosstim: float = 0  # their own setting, since a toss-up goes at the pace of the slowest


class Leave(Command, frozen=True):
    on_purpose: bool


# Between games


class AddPlayer(Command, frozen=True):
    """Another person at the sender's keyboard."""

    name: str


class AddComputer(Command, frozen=True):
    level: str


class RemoveSeat(Command, frozen=True):
    name: str


class Rename(Command, frozen=True):
    name: str


class SwitchTeam(Command, frozen=True):
    """Go to the next team."""


class SetRules(Command, frozen=True):
    rule_set: str


class Start(Command, frozen=True):
    """Start the game, or the next one."""


# At any time


class Say(Command, frozen=True):
    text: str


class Eject(Command, frozen=True):
    """The opener removes a person, for as long as the table lasts."""

    name: str


class Complain(Command, frozen=True):
    """Put the table's recent chat in the sysop's log."""


class SwitchChat(Command, frozen=True):
    """Turn chat off, or on again."""


# In a game. A serial is that of the view which the sender was looking at.


class Play(Command, frozen=True):
    serial: int
    move: SeatMove


class Shown(Command, frozen=True):
    """The sender's screen has finished showing this change."""

    serial: int


class ComeBack(Command, frozen=True):
    """The sender takes their seats back from a stand-in."""


class HostOrder(Command, frozen=True):
    """Only the host may send one of these."""


class Pause(HostOrder, frozen=True):
    """Stop the game, or let it go on."""


class Undo(HostOrder, frozen=True):
    """Take back the last move of this puzzle."""


class Accept(HostOrder, frozen=True):
    """Take the last wrong answer as right: at a party, that of the person named."""

    name: str = ""


class End(HostOrder, frozen=True):
    """End a party now."""


class Skip(HostOrder, frozen=True):
    serial: int


class Correct(HostOrder, frozen=True):
    seat: int
    total: int


class SetPuzzle(HostOrder, frozen=True):
    puzzle: Puzzle
