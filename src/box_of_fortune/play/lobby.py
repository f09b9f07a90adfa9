"""Every table of this process: opening, finding and resuming them. It hands out connections, never a table."""

import asyncio
import logging
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from ..allowance import Allowances
from ..errors import Refusal
from ..game.pieces import Seat
from ..game.rules import MOST_SEATS
from ..game.state import new_game
from ..game.view import View, view_of
from ..store import calendar
from ..store.site import GUEST, Account, Site
from ..store.work import for_account
from ..table import commands, machine, names
from ..table.effects import ChatAllowed
from ..table.match import Match
from ..table.state import Table
from ..table.view import HostMode
from ..text import excerpt
from ..wakeup import Wakeup
from . import daily, matches, saves
from .backlog import Backlog
from .codes import Tickets, table_code
from .connection import Connection
from .referee import Referee, Surroundings
from .turnstile import Turnstile

WRONG_CODES = 0.5, 30  # so many a second, after so many at once
COMPUTER_MOVES = 60, 600
_LIST_SECONDS = 0.25  # between refreshes of the list of tables

log = logging.getLogger("vanna")


class Visitor(NamedTuple):
    account: Account
    wakeup: Wakeup
    origin: str  # whose allowances it uses: an account's name, or a guest's address
    tosstim: float = 0


class Listing(NamedTuple):
    """A public table, as anyone may see it."""

    code: str
    rule_set: str
    round: int  # 0 between games
    players: tuple[str, ...]
    free_seats: int  # empty, or a computer's
    accounts: tuple[str, ...]
    leader: str
    most_seats: int


class SavedGame(NamedTuple):
    id: str
    code: str
    day: str  # a daily puzzle's
    game: View


class Lobby:
    """Owns the referees, and knows who is on."""

    def __init__(self, site: Site) -> None:
        self.site = site
        self.address = ""  # ssh's arguments for reaching this site, with NAME for the account; empty with no server
        self.link = ""  # the address of the page, if one is served
        self.guests = False  # may log in
        self.stopping = False  # everyone is being sent away, and will want their tables back
        self.present: Counter[str] = Counter()  # sessions at a menu or a game, by account
        self._by_id: dict[str, Referee] = {}
        self._by_code: dict[str, Referee] = {}
        self._backlog = Backlog()
        self.turnstile = Turnstile()
        self._around = Surroundings(site, self._backlog, self._by_id, self.turnstile, Allowances(*COMPUTER_MOVES))
        self._running: set[asyncio.Task[None]] = set()
        self._chat_allowed = True
        self._listings: dict[str, Listing] = {}
        self._list: list[Listing] | None = []
        self._list_readers: set[Wakeup] = set()
        self._refresh: asyncio.TimerHandle | None = None
        self._guesses = Allowances(*WRONG_CODES)
        self._tickets = Tickets()

    @property
    def games(self) -> int:
        return sum(referee.table.started for referee in self._by_id.values())

    @property
    def tables(self) -> int:
        return len(self._by_code)

    def allow_chat(self, allowed: bool) -> None:
        self._chat_allowed = allowed
        for referee in self._by_code.values():
            referee.post(ChatAllowed(allowed))

    async def settle(self) -> None:
        """Waits until every game that has lost its players is saved, if the disk will take it."""
        await asyncio.gather(*self._running)
        await self._backlog.close()

    # The list of tables

    def listings(self) -> list[Listing]:
        """Those that are between games come first. The same list is returned until one changes."""
        if self._list is None:
            self._list = sorted(self._listings.values(), key=lambda each: (not each.free_seats, each.round > 0))
        return self._list

    @contextmanager
    def following_listings(self, wakeup: Wakeup) -> Iterator[None]:
        self._list_readers.add(wakeup)
        try:
            yield
        finally:
            self._list_readers.discard(wakeup)

    def _relist(self, code: str, listing: Listing | None) -> None:
        if self._listings.get(code) == listing:
            return
        if listing:
            self._listings[code] = listing
        else:
            del self._listings[code]
        self._list = None
        if self._list_readers and not self._refresh:
            self._refresh = asyncio.get_running_loop().call_later(_LIST_SECONDS, self._wake_list_readers)

    def _wake_list_readers(self) -> None:
        self._refresh = None
        for wakeup in self._list_readers:
            wakeup.wake()

    # Ways to a table

    async def play(
        self, visitor: Visitor, rules: str | None, players: Sequence[str], levels: Sequence[str], hosted: bool
    ) -> Connection:
        """Starts a game at one terminal."""
        account, identity = visitor.account, self._identity(visitor.account)
        if max(len(players), 1) + len(levels) > MOST_SEATS:
            raise Refusal(f"A game has {MOST_SEATS} seats at most.")
        seats: list[Seat] = []
        for name in players or [names.own_name(account.called)]:
            seats.append(Seat(names.typed_name(name, [seat.name for seat in seats])))
        mode: HostMode = "types" if hosted else ""
        levels = list(map(names.typed_level, levels))
        match, notices = await for_account(account, matches.prepare, self.site, account, identity, rules, mode, None)
        match.state, match.owners = new_game(match.state.rule_set, match.state.options, seats), (identity,) * len(seats)
        connection = self._open(Table(match, notices=notices), account, visitor, identity)
        for level in levels:
            connection.send(commands.AddComputer(level))
        connection.send(commands.Start())
        return connection

    async def open_table(
        self,
        visitor: Visitor,
        rules: str | None,
        public: bool,
        host_mode: HostMode,
        data: str | None,
        party: matches.Party,
    ) -> Connection:
        account, identity = visitor.account, self._identity(visitor.account)
        match, notices = await for_account(
            account, matches.prepare, self.site, account, identity, rules, host_mode, data, party
        )
        match.code, match.public = table_code(), public
        match.id = f"{match.code}-{match.id}"  # so that its save can be found by its code
        return self._open(Table(match, notices=notices), account, visitor, identity)

    async def join(
        self, visitor: Visitor, typed: str, watching: bool, name: str, ask_name: Callable[[], Awaitable[str]]
    ) -> Connection:
        """A guest's ticket may follow the code, after a hyphen. A guest at a party is asked for a name."""
        code, _, ticket = typed.strip().upper().partition("-")
        guesses = self._guesses.of(visitor.origin)
        if not guesses.take():
            raise Refusal("Too many wrong codes. Wait a few seconds, then try again.")
        referee = self._by_code.get(code)
        identity = names.guest_identity(ticket) if ticket else self._identity(visitor.account, referee)
        if referee and (not ticket or referee.table.knows(identity)):
            guesses.take(-1)
            party = referee.table.match.state.rules.is_party
            if party and not (name or ticket or watching or visitor.account.folder):
                return await self.join(visitor, typed, watching, await ask_name(), ask_name)
            return referee.connect(visitor.account, visitor.wakeup, _join(visitor, identity, watching, name))
        # The server has restarted, or everyone had left. Each is given back at once, as a class comes all together.
        guesses.take(-1)
        for saved in [] if referee or watching else await self.saved_games(visitor.account):
            if saved.code and saved.code == code:
                return await self.resume(visitor, saved.id)
        if not (referee or watching) and (match := await asyncio.to_thread(saves.of_table, self.site, code)):
            if match.state.rules.is_party and not (ticket or visitor.account.folder):
                name = names.typed_name(name or await ask_name(), ())
                identity = match.guest_named(name) or identity
            if identity in (*match.owners, match.host) or (
                match.between_games and (not ticket or identity == match.opener)
            ):
                return self._reopen(visitor, self._in_memory(match.id) or match, identity, name)
        guesses.take()
        log.info("wrong table code from %s", visitor.origin)
        raise Refusal(f"There is no {'seat' if referee else 'table'} with the code {excerpt(typed.upper(), 20)}.")

    async def saved_ids(self, account: Account) -> list[str]:
        """Returns the games that this account can resume, newest first."""
        stored = await asyncio.to_thread(saves.ids, self.site, account.folder) if account.folder else []
        unsaved = [key for key, save in reversed(self._backlog.unsaved.items()) if account.name in save.match.accounts]
        return [key for key in dict.fromkeys(unsaved + stored) if not self._backlog.is_finishing(key)]

    async def saved_games(self, account: Account) -> list[SavedGame]:
        found = [await self._saved(account, match_id) for match_id in await self.saved_ids(account)]
        return [SavedGame(match.id, match.code, match.day, view_of(match.state)) for match in found if match]

    async def resume(self, visitor: Visitor, match_id: str) -> Connection:
        return self._reopen(visitor, await self._saved(visitor.account, match_id), visitor.account.name)

    async def play_daily(self, visitor: Visitor) -> Connection | None:
        """Returns None if today's try is over."""
        account, identity = visitor.account, self._identity(visitor.account)
        today = await asyncio.to_thread(calendar.today, self.site)
        if self._backlog.is_finishing(match_id := daily.match_id(today, identity)):
            return None
        match = self._in_memory(match_id) or await asyncio.to_thread(daily.begin, self.site, account, identity, today)
        return self._reopen(visitor, match, identity) if match else None

    def _in_memory(self, match_id: str) -> Match | None:
        if referee := self._by_id.get(match_id):
            return referee.table.match
        return save.match if (save := self._backlog.unsaved.get(match_id)) else None

    async def _saved(self, account: Account, match_id: str) -> Match | None:
        assert account.folder
        return self._in_memory(match_id) or await asyncio.to_thread(saves.read, self.site, account.folder, match_id)

    def _reopen(self, visitor: Visitor, match: Match | None, identity: str, chosen: str = "") -> Connection:
        if not match:
            raise Refusal("That game has ended.")
        if identity in match.barred:
            raise Refusal("You have been removed from that table.")
        if referee := self._by_id.get(match.id):
            return referee.connect(visitor.account, visitor.wakeup, _join(visitor, identity, name=chosen))
        table = machine.resumed(match, time.time())
        if visitor.account.in_shell:  # their folder is theirs, whatever it was called then
            table.match.owners = tuple(identity if owner == match.opener else owner for owner in match.owners)
            table.match.opener, table.match.host = identity, match.host and identity
        name = GUEST if names.is_guest(match.opener) else match.opener or GUEST
        opener = visitor.account if table.match.opener == identity == visitor.account.name else self.site.account(name)
        return self._open(table, opener, visitor, identity, chosen)

    def _identity(self, account: Account, referee: Referee | None = None) -> str:
        return account.name if account.folder else self._tickets.new_identity(referee.table if referee else None)

    # Running them

    def _open(self, table: Table, opener: Account, visitor: Visitor, identity: str, name: str = "") -> Connection:
        match, table.chat_allowed = table.match, self._chat_allowed
        while match.code in self._by_code:
            match.code = table_code()
        referee = self._by_id[match.id] = Referee(self._around, table, opener)
        if match.code:
            self._by_code[match.code] = referee
        connection = referee.connect(visitor.account, visitor.wakeup, _join(visitor, identity, name=name))
        self._running.add(task := asyncio.create_task(self._run(referee)))
        task.add_done_callback(self._running.discard)
        return connection

    async def _run(self, referee: Referee) -> None:
        try:
            await referee.run(self._changed)
        finally:
            match = referee.table.match
            del self._by_id[match.id]
            self._by_code.pop(match.code, None)
            self._relist(match.code, None)
        # A table between games, or one of guests alone, is saved only against a restart.
        if match.code and not ((match.accounts and referee.table.started) or self.stopping):
            await referee.erase_save()

    def _changed(self, referee: Referee, before: Table) -> None:
        table, match, state = referee.table, referee.table.match, referee.table.match.state
        if match.id != before.match.id:
            self._by_id[match.id] = self._by_id.pop(before.match.id)
        if table.started and not before.started:
            by = GUEST if names.is_guest(match.opener) else match.opener
            log.info("game %s started rules=%s by=%s seats=%d", match.id, state.rule_set, by, len(state.seats))
        if match.public:
            players, free = tuple(seat.name for seat in state.seats), table.free_seats
            round_number = max(state.round, 1) if table.started else 0
            leader = table.members[table.leader].name if table.leader else ""
            listing = Listing(
                match.code,
                state.rule_set,
                round_number,
                players,
                free,
                (*match.accounts,),
                leader,
                state.rules.most_seats,
            )
            self._relist(match.code, listing)


def _join(visitor: Visitor, identity: str, watching: bool = False, name: str = "") -> commands.Join:
    account = visitor.account
    origin = "" if account.folder else visitor.origin
    return commands.Join(identity, account.called, account.sysop, watching, origin, name, visitor.tosstim)
