"""A game with all that it needs to go on. It is saved after every move, so a field here is part of a format."""

from msgspec import Struct, field

from ..game.board import Puzzle
from ..game.rules import BonusRound, TossUp
from ..game.state import State
from ..settings.game import USUAL_TOSSTIM, Settings
from .names import is_guest
from .view import HostMode, Standing

_BUZZ_SECONDS = 20  # to type an answer in


class Match(Struct):
    """The machine changes only its own copy, and replaces a container instead of changing it."""

    id: str
    state: State
    settings: Settings  # the opener's, as they were at the start
    opener: str  # an identity: an account's name, or a guest's from `guest_identity`
    owners: tuple[str, ...] = ()  # an identity for each seat; empty for a computer
    own_puzzles: bool = False  # the file is the opener's, not the site's
    ranked: bool = False
    host: str = ""
    host_mode: HostMode = ""
    from_host: bool = False  # the puzzle on the board is the host's own
    language: str = ""  # that the puzzle file names
    tosstim: float = 0  # the longest of its players'
    paused: bool = False
    logic_dropped: bool = False
    played: tuple[str, ...] = ()
    last_puzzle: Puzzle | None = None  # the last one that is over
    prizes_seen: tuple[str, ...] = ()
    helped_this_round: frozenset[int] = frozenset()  # seats for which a computer has won money
    helped: frozenset[int] = frozenset()  # and that have banked it
    deadline: float | None = None  # by the wall clock, so that a dropped line earns no time
    # These go on from one game at a table to the next.
    code: str = ""  # empty for a game at one terminal
    between_games: bool = False  # only in a save, which then holds the table without its people
    public: bool = False
    chat: bool = True
    tally: dict[str, Standing] = field(default_factory=dict)  # by seat name
    barred: frozenset[str] = frozenset()  # the identities, names and guests' addresses of those who were removed
    # These are the daily puzzle's.
    day: str = ""
    seed: str = ""
    trail: str = ""

    @property
    def accounts(self) -> list[str]:
        return [name for name in dict.fromkeys([*self.owners, self.host]) if name and not is_guest(name)]

    @property
    def dictionary(self) -> str:
        """The language that computers guess in."""
        return self.language or self.state.alphabet.language

    @property
    def slowness(self) -> float:
        return max(self.tosstim, self.settings.tosstim) / USUAL_TOSSTIM

    def guest_named(self, name: str) -> str:
        """At a party, which is never ranked, a name is enough for a guest to get their seat back."""
        seated = zip(self.state.seats, self.owners, strict=True) if self.state.rules.is_party else ()
        return next((owner for seat, owner in seated if seat.name == name and is_guest(owner)), "")

    def seats_of(self, identity: str) -> tuple[int, ...]:
        return tuple([number for number, owner in enumerate(self.owners) if owner == identity])

    def time_limit(self) -> int:
        """Returns the seconds allowed at the prompt that is open; 0 is no limit."""
        state, settings = self.state, self.settings
        if state.phase in ("deal", "over") or state.is_race or state.player.level:
            return 0
        played = state.this_round
        seconds = (
            _BUZZ_SECONDS if isinstance(played, TossUp) else played.seconds if isinstance(played, BonusRound) else 0
        )
        if seconds and state.phase == "answer":
            return round(seconds * max(self.slowness, 1))
        if not settings.timed:
            return 0
        if isinstance(bonus := state.this_round, BonusRound) and bonus.one_untimed_try:
            return 0
        if state.phase == "answer":
            return settings.bontim if state.in_bonus else settings.slvtim
        return settings.plytim
