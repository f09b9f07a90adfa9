"""What the machine wants done, and the reports that come back to it from whoever does it."""

from typing import NamedTuple

from msgspec import Struct

from ..game.board import Puzzle
from ..game.moves import Deal, Move
from ..game.view import View
from .match import Match
from .messages import Message, Results
from .state import MemberId


class Save(NamedTuple):
    """Always comes first: a move is saved before anyone sees it."""

    match: Match


class Send(NamedTuple):
    to: MemberId
    message: Message


class Log(NamedTuple):
    """For the sysop to read."""

    lines: tuple[str, ...]


class NeedPuzzle(NamedTuple):
    """Answered with PuzzleReady."""

    match: Match
    typed: Puzzle | None  # the host's, which still needs a prize


class NeedMove(NamedTuple):
    """Answered with MoveReady. A computer gets the same view as a watcher."""

    serial: int
    view: View
    level: str
    language: str


class NeedBuzz(NamedTuple):
    """Answered with MoveReady: a computer's buzz, or the next letter."""

    serial: int
    view: View
    levels: dict[int, str]
    language: str


class NeedResults(NamedTuple):
    """Answered with ResultsReady, once the scores are recorded."""

    match: Match


Request = NeedPuzzle | NeedMove | NeedBuzz | NeedResults
Effect = Save | Send | Log | Request


class Report(Struct, frozen=True):
    """Like a command, but from outside the table and not from a member."""


class Tick(Report, frozen=True):
    """The table's `wake_at` has come."""


class PuzzleReady(Report, frozen=True):
    deal: Deal
    from_host: bool = False
    notices: tuple[str, ...] = ()
    logic_dropped: bool = False
    language: str = ""


class MoveReady(Report, frozen=True):
    serial: int
    move: Move


class ResultsReady(Report, frozen=True):
    results: Results
    next_match: Match  # with no seats yet, and the settings as they are now
    notices: tuple[str, ...] = ()


class Failed(Report, frozen=True):
    """A request cannot be met, so the table closes."""

    reason: str


class ChatAllowed(Report, frozen=True):
    allowed: bool
