"""A game with all that it needs to go on: what is saved after every move."""

from typing import Literal

from msgspec import Struct, field

from ..game.board import Puzzle
from ..game.state import State
from ..settings.game import Settings

HostMode = Literal["", "types", "file"]


class Match(Struct):
    id: str
    state: State
    settings: Settings  # the opener's, as they were at the start
    opener: str  # this and the other accounts are names; empty is a guest or a computer
    owners: list[str]  # a seat each
    own_puzzles: bool = False  # the file is the opener's, not the site's
    ranked: bool = False
    host: str = ""
    host_mode: HostMode = ""
    from_host: bool = False  # the puzzle on the board is the host's own
    code: str = ""  # its table's; empty for a game at one terminal
    public: bool = False
    chat: bool = True
    logic_dropped: bool = False
    played: list[str] = field(default_factory=list)
    last_puzzle: Puzzle | None = None  # the last one that is over
    prizes_seen: list[str] = field(default_factory=list)
    helped_this_round: set[int] = field(default_factory=set)  # seats for which a stand-in has won money
    helped: set[int] = field(default_factory=set)  # and that have banked it
    deadline: float | None = None  # by the wall clock, so that a dropped line earns no time
    day: str = ""  # the rest are the daily puzzle's
    seed: str = ""
    trail: str = ""

    @property
    def accounts(self) -> list[str]:
        return [name for name in dict.fromkeys([*self.owners, self.host]) if name]

    def time_limit(self) -> int:
        """Seconds for the prompt that is open; 0 is no limit."""
        state, settings = self.state, self.settings
        bonus = state.rules.bonus if state.in_bonus else None
        if (
            not settings.timed
            or state.phase in ("deal", "over")
            or state.player.level
            or (bonus and bonus.one_untimed_try)
        ):
            return 0
        if state.phase == "answer":
            return settings.bontim if bonus else settings.slvtim
        return settings.plytim
