"""What one member may know about a table. Only a host's own view ever has an unsolved answer in it."""

from enum import StrEnum, auto
from typing import Literal, NamedTuple

from msgspec import Struct

from ..game.board import Puzzle
from ..game.view import View

HostMode = Literal["", "types", "file", "draws"]  # the last is a party's, with puzzles dealt as usual


class Ask(StrEnum):
    """What is wanted at a prompt. Each value is the prompt's name in plain mode."""

    MOVE = "move"
    CONSONANT = "consonant"
    VOWEL = "vowel"
    ANSWER = "answer"
    FREE_SPIN = "free spin"
    LETTERS = "letters"
    LETTER = "letter"
    TOSS_UP = "toss-up"
    MYSTERY = "mystery"
    EXPRESS = "express"
    PUZZLE = "puzzle"
    CATEGORY = "category"  # for the bonus round, or of the puzzle that a host has typed
    FORCE = "force"  # a screen asks this itself, as the second half of a spin


class Power(StrEnum):
    """Something that a member may do, apart from answering a prompt."""

    LEAD = auto()  # start the game, add computers, choose the rules and switch the chat
    ADD_SEAT = auto()
    CHAT = auto()
    HOST = auto()  # give a host's orders, which needs a terminal of one's own


class Standing(Struct, frozen=True):
    """How a seat has done over all the games at a table."""

    games: int = 0
    wins: int = 0
    winnings: int = 0


class Recap(NamedTuple):
    """The last game at a table, as it ended."""

    game: View
    lines: tuple[str, ...]
    tally: dict[str, Standing]  # under the names that the seats had then


class Editable(NamedTuple):
    """The last puzzle that is over, for someone who may change the file that it came from."""

    puzzle: Puzzle
    data: str
    own: bool


class TableView(Struct, frozen=True):
    # The same for everyone.
    serial: int
    game_id: str
    game: View
    started: bool
    code: str
    public: bool
    chat: bool
    leader: str
    paused: bool
    host_types: bool
    near_miss: bool  # a wrong answer has ended the game, and the host may still accept it
    absent: frozenset[int]  # people's seats that nobody is playing, or a stand-in is
    stood_in: frozenset[int]
    deadline: float | None  # when the open prompt's countdown ends, by the wall clock
    counting: bool  # the countdown has begun; until then the deadline allows for an animation
    time_limit: int
    stand_in_at: float | None
    drag: bool
    setforce: bool
    aiming: bool
    notices: tuple[str, ...]
    recap: Recap | None
    # The member's own.
    seats: tuple[int, ...] = ()
    ask: Ask | None = None
    powers: frozenset[Power] = frozenset()
    watching: bool = True
    waiting: bool = False  # for a seat
    ticket: str = ""  # a guest's
    removable: tuple[str, ...] = ()  # seats
    ejectable: tuple[str, ...] = ()  # people
    answer: str = ""  # a host's
    guesses: tuple[tuple[str, str], ...] = ()  # for a party's host: each name, with its last wrong answer
    editable: Editable | None = None

    @property
    def own_code(self) -> str:
        """The code that gets this member's seat back."""
        return self.code + (self.ticket and f"-{self.ticket}")
