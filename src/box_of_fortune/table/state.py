"""Everything there is to know about a table: its match, who is at it, and its clocks. Only the match is saved."""

from copy import copy

from msgspec import Struct, field

from ..game.state import State
from .match import Match
from .view import Recap

MemberId = int


class Member(Struct, frozen=True):
    """One terminal at a table. Its seats are those that its identity owns."""

    identity: str
    name: str
    sysop: bool = False
    origin: str = ""


class Table(Struct):
    """A game at one terminal is a table too, with no code."""

    match: Match
    started: bool = False
    deserted: bool = False  # everyone has been sent away; only a game that can be resumed may be joined now
    chat_allowed: bool = True  # by the sysop
    notices: tuple[str, ...] = ()  # about this game's settings and files
    recap: Recap | None = None  # of the game before
    members: dict[MemberId, Member] = field(default_factory=dict)  # players and the host, in order of arrival
    waiting: dict[MemberId, Member] = field(default_factory=dict)  # for a seat, in order of arrival
    watchers: dict[MemberId, Member] = field(default_factory=dict)
    chat_due: dict[str, float] = field(default_factory=dict)  # when each identity's chat allowance is whole again
    gone: tuple[Member, ...] = ()  # the latest to leave, who get their names back
    recent_chat: tuple[str, ...] = ()  # since the last report
    reported_at: float = 0
    serial: int = 1  # goes up with each change to the game
    seen: dict[MemberId, int] = field(default_factory=dict)  # the last serial that each member's screen has shown
    stood_in: frozenset[int] = frozenset()  # people's seats that a computer is playing
    awaiting: bool = False  # a request is out, for a puzzle, a computer's move or the results
    moved_at: float = 0
    host_left_at: float = 0
    dropped_at: float = 0  # when a line last dropped at a party
    prompt_open: bool = False  # the person whose turn it is has seen it
    stand_in_at: float | None = None  # when others will have waited long enough for that person
    puzzle_serial: int = 0  # when this puzzle was dealt; in a race, a move made since then is never too late
    turned_at: float = 0  # when a race's letters last turned or went on
    held_until: float = 0  # after a restart, a party waits for its people to come back
    barred_until: dict[int, float] = field(default_factory=dict)  # each seat that is paying for a wrong answer
    wake_at: float | None = None  # when to send a Tick
    history: tuple[State, ...] = ()  # this puzzle's, for a host to undo
    before_wrong_answer: State | None = None  # for a host to accept it

    def copy(self) -> "Table":
        twin = copy(self)
        twin.match = copy(self.match)
        twin.members, twin.waiting, twin.watchers = self.members.copy(), self.waiting.copy(), self.watchers.copy()
        twin.seen = self.seen.copy()
        return twin

    @property
    def everyone(self) -> dict[MemberId, Member]:
        return self.members | self.waiting | self.watchers

    @property
    def leader(self) -> MemberId | None:
        """The opener or, while they are away, whoever has been here longest."""
        return self.find(self.match.opener) or next(iter(self.members), None)

    @property
    def names(self) -> list[str]:
        people = (*self.members.values(), *self.waiting.values())
        return [*(seat.name for seat in self.match.state.seats), *(person.name for person in people)]

    @property
    def chatting(self) -> bool:
        return bool(self.match.code) and self.match.chat and self.chat_allowed

    @property
    def free_seats(self) -> int:
        """How many more people could come: to empty seats, and to computers'."""
        owners = self.match.owners
        people = len(owners) if self.match.state.rules.is_party else sum(map(bool, owners))
        return self.match.state.rules.most_seats - people - len(self.waiting)

    def find(self, identity: str) -> MemberId | None:
        return next((number for number, member in self.members.items() if member.identity == identity), None)

    def knows(self, identity: str) -> bool:
        return identity in (
            *self.match.owners,
            self.match.host,
            self.match.opener,
            *(member.identity for member in self.gone),
        )

    def open_seats(self) -> list[int]:
        """Returns the seats that a newcomer may take over, from the lowest total up."""
        seats = self.match.state.seats
        unowned = [number for number, owner in enumerate(self.match.owners) if not owner]
        return sorted(unowned, key=lambda number: (seats[number].total, -number))

    def ejectable(self, sender: MemberId) -> dict[str, str]:
        """Returns the identity of each person whom this member may remove, by name. Some may have dropped."""
        match = self.match
        if not match.code or self.members[sender].identity != match.opener:
            return {}
        people = {owner: seat.name for owner, seat in reversed(list(zip(match.owners, match.state.seats, strict=True)))}
        people |= {member.identity: member.name for member in self.waiting.values()}
        return {name: identity for identity, name in reversed(people.items()) if identity not in ("", match.opener)}

    def removable(self, sender: MemberId) -> list[int]:
        """Returns the seats that this member may take away: extra ones of their own or, for the leader, any spare."""
        owners, identity = self.match.owners, self.members[sender].identity
        if self.match.state.rules.is_party:
            return []
        spare = [number for number, owner in enumerate(owners) if not owner or owners.index(owner) != number]
        return [number for number in spare if sender == self.leader or owners[number] == identity]
