"""A table: who is at it, before and during its game. A game at one terminal is a table too."""

import math
import time
from collections import deque
from typing import Literal

from ..errors import Refusal
from ..game.moves import Move
from ..game.rules import MOST_SEATS
from ..game.state import Seat, State
from ..game.view import view_of
from ..text import to_ascii
from ..wakeup import Wakeup
from . import seating
from .match import Match
from .member import Closed, Member, Message, News, Said, Update

LONGEST_CHAT = 60
MOST_WATCHERS = 500
_CHAT_SECONDS, _CHAT_BURST = 2.0, 4

HostOrder = Literal["pause", "undo", "accept"]


class Table:
    """Members leave orders here, and the referee carries them out."""

    def __init__(self, match: Match, chat_allowed: bool = True) -> None:
        self.match = match
        self.chat_allowed = chat_allowed
        self.members: list[Member] = []  # in order of arrival
        self.orders: deque[tuple[Member, int, Move | HostOrder]] = deque()
        self.wakeup = Wakeup()  # the referee's
        self.started = False
        self.closed = False
        self.serial = 1
        self.moved = time.monotonic()
        self.paused = False
        self.away: set[int] = set()  # seats that a computer is standing in for
        self.clock = math.inf  # when the open prompt runs out, by the wall clock
        self.notices: list[str] = []  # what the table has been told about its settings and files
        self.shown: State | None = None  # the last state told, while the next is being saved

    @property
    def seats(self) -> list[Seat]:
        return self.match.state.seats

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.seats] + [member.name for member in self.members if not member.seats]

    @property
    def participants(self) -> list[Member]:
        return [member for member in self.members if member.seats or member.hosting]

    @property
    def leader(self) -> Member | None:
        return next((member for member in self.members if not member.watching), None)

    @property
    def chatting(self) -> bool:
        return bool(self.match.code) and self.match.chat and self.chat_allowed

    def holder(self, seat: int) -> Member | None:
        return next((member for member in self.members if seat in member.seats), None)

    def absent(self) -> set[int]:
        """People's seats that are empty, or being stood in for."""
        empty = {number for number, seat in enumerate(self.seats) if not seat.level}
        return empty.difference(*(member.seats for member in self.members)) | self.away

    def tell(self, message: Message) -> None:
        for member in self.members:
            member.send(message)

    def nudge(self) -> None:
        """Something that members read off the table has changed."""
        for member in self.members:
            member.wakeup.wake()

    def current(self) -> Update:
        return Update(self.serial, view_of(self.shown or self.match.state), ())

    def answer_for(self, member: Member) -> str:
        """The one way that an answer leaves the table early: to a host with a terminal of their own."""
        return self.match.state.text if member.hosting and not member.seats and self.match.from_host else ""

    # Before the game

    def add_seat(self, seat: Seat, member: Member | None) -> None:
        if self.started:
            raise Refusal(f"That game has started. You can watch it: watch {self.match.code}")
        if len(self.seats) >= MOST_SEATS:
            raise Refusal(f"The table is full: it has {MOST_SEATS} seats.")
        if member:
            member.seats.append(len(self.seats))
        self.seats.append(seat)
        self.match.owners.append(member.keeper if member else "")
        self.nudge()

    def remove_seat(self, number: int) -> None:
        del self.seats[number], self.match.owners[number]
        for member in self.members:
            member.seats = [seat - (seat > number) for seat in member.seats if seat != number]
        self.nudge()

    def rename(self, member: Member, text: str) -> None:
        name = seating.typed_name(text, self.names)
        if member.seats and not self.started:
            member.name = self.seats[member.seats[0]].name = name
            self.nudge()

    # Coming and going

    def join(self, member: Member) -> None:
        """Take back one's own seats, from a dead line if need be, or else a new one."""
        match = self.match
        if member.keeper:
            member.seats = [number for number, owner in enumerate(match.owners) if owner == member.keeper]
            member.hosting = match.host == member.keeper
        elif self.started:
            empty = (n for n, seat in enumerate(self.seats) if not (seat.level or match.owners[n] or self.holder(n)))
            member.seats = list(empty)[:1]
        if member.watching:
            member.name = seating.own_name(member.account, self.names)
            self.add_seat(Seat(member.name), member)
        elif member.seats:
            member.name = self.seats[member.seats[0]].name
        place = len(self.members)
        for at, old in enumerate(self.members):
            if member.keeper and old.keeper == member.keeper and not old.watching:
                place = at
                old.send(Closed(("You have logged in somewhere else, and the game has moved there.",)))
        self.members[place : place + 1] = [member]
        self._welcome(member)
        self.come_back(member)

    def watch(self, member: Member) -> None:
        if len(self.members) >= MOST_WATCHERS + MOST_SEATS:
            raise Refusal(f"That table has {MOST_WATCHERS} watchers already.")
        self.members.append(member)
        self._welcome(member)

    def _welcome(self, member: Member) -> None:
        if self.started:
            member.send(self.current())
        self.wakeup.wake()

    def leave(self, member: Member, on_purpose: bool) -> None:
        """A dropped line has the turn clock's time to come back in; someone who leaves is stood in for at once."""
        if member not in self.members:
            return
        self.members.remove(member)
        if member.watching:
            return
        if not self.started:
            for number in reversed(member.seats):
                self.remove_seat(number)
            if member.hosting:
                self.close(Closed(("The host has closed the table.",)))
        elif self.participants and not self.closed:
            self.away.update(member.seats if on_purpose else ())
            if self.paused and member.hosting:
                self.order(member, "pause")
            self.tell(
                News(f"{member.name} has left the table." if on_purpose else f"{member.name}'s line has dropped.")
            )
        self.wakeup.wake()

    def come_back(self, member: Member) -> None:
        if self.away.intersection(member.seats):
            self.away.difference_update(member.seats)
            self.tell(News(f"{member.name} is back."))
            self.wakeup.wake()

    def close(self, last: Closed) -> None:
        if not self.closed:
            self.closed = True
            self.tell(last)
            self.wakeup.wake()

    # During the game

    def order(self, member: Member, order: Move | HostOrder) -> None:
        """Answered with an Update or, to this member alone, a Rejected."""
        self.orders.append((member, member.seen, order))
        self.wakeup.wake()

    def caught_up(self, member: Member, serial: int) -> None:
        member.seen = serial
        if not member.watching:
            self.wakeup.wake()

    def say(self, member: Member, text: str) -> None:
        if not self.chatting:
            raise Refusal("Chat is off at this table.")
        if member.watching:
            raise Refusal("Watchers cannot chat: they might give the answer away.")
        if len(text := to_ascii(text)) > LONGEST_CHAT:
            raise Refusal(f"A line of chat is {LONGEST_CHAT} characters at most.")
        now = time.monotonic()
        if member.chat_due > now + _CHAT_SECONDS * (_CHAT_BURST - 1):
            raise Refusal("Slow down: that is too much chat.")
        if text:
            member.chat_due = max(member.chat_due, now) + _CHAT_SECONDS
            self.tell(Said(member.name, text))

    def switch_chat(self) -> None:
        self.match.chat = not self.match.chat
        self.tell(News("Chat is on." if self.chatting else "Chat is off."))
