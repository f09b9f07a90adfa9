"""Every limit on connections, sessions and their work. They are the same whichever door someone comes in by."""

import asyncio
import ipaddress
from collections import Counter
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress
from weakref import WeakValueDictionary

from ..allowance import Allowance, Allowances
from ..errors import Refusal
from ..settings.service import ServiceSettings
from ..store.bans import Bans
from .slow_lane import SlowLane

MOST_LOGGING_IN = 1000
SESSIONS_AN_ACCOUNT, PROGRAMS_AN_ACCOUNT = 64, 4
MOST_UNSENT = 256_000  # bytes of output that the other end has not read
COMMANDS_AT_ONCE, COMMANDS_AN_ACCOUNT, COMMAND_SECONDS, COMMAND_QUEUE_SECONDS = 16, 2, 600, 60
# Each of these is so many a second, after so many at once.
KEYS = 40, 40
LOGINS_AND_SESSIONS = 30, 400
FRAMES = 200, 200  # on the Unix socket, where one may hold 64 KB
WRONG_PASSWORDS = 60 / 600, 60
NEW_ACCOUNTS = 256 / 3600, 256  # a whole party may be behind one address


def source_of(address: str) -> str:
    """Returns what counts as one address. One IPv6 subscriber has a whole /64."""
    with suppress(ValueError):
        if ":" in address and "." not in address:
            return str(ipaddress.ip_network((address.partition("%")[0], 64), strict=False))
    return address


class Limits:
    """Counts what each address and account is using."""

    def __init__(self) -> None:
        self.connections = 0
        self.programs: list[str | None] = []  # the account of each that is running
        self.bytes_lane, self.keys_lane = SlowLane(), SlowLane(rest=8)
        self.keys, self.starts = Allowances(*KEYS), Allowances(*LOGINS_AND_SESSIONS)
        self._from: Counter[str] = Counter()
        self._sessions: Counter[str] = Counter()
        self._logging_in: dict[Callable[[], None], None] = {}  # a way to drop each, oldest first
        self._commands = asyncio.Semaphore(COMMANDS_AT_ONCE)
        self._commands_of: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()
        self.bans = Bans()
        self._scale = -1
        self.apply(ServiceSettings())

    def apply(self, settings: ServiceSettings) -> None:
        self.settings = settings
        scale = max(settings.maxperip // 256, 1) if settings.maxperip else 10**9
        if scale != self._scale:
            self._scale = scale
            self.passwords = Allowances(*(scale * figure for figure in WRONG_PASSWORDS))
            self.new_accounts = Allowances(*(scale * figure for figure in NEW_ACCOUNTS))

    def admit(self, source: str, drop: Callable[[], None]) -> None:
        """Counts a new connection, or raises Refusal."""
        if self.connections >= self.settings.maxusers:
            raise Refusal("The service is full. Try again soon.")
        if 0 < self.settings.maxperip <= self._from[source]:
            raise Refusal("Too many connections from your address.")
        if len(self._logging_in) >= MOST_LOGGING_IN:
            # The oldest goes, not the newest, or stalled handshakes could keep everyone out.
            oldest = next(iter(self._logging_in))
            del self._logging_in[oldest]
            oldest()
        self.connections += 1
        self._from[source] += 1
        self._logging_in[drop] = None

    def check_address(self, address: str) -> None:
        if self.bans.covers_address(address):
            raise Refusal("Your address is banned from this site.")

    def logged_in(self, drop: Callable[[], None]) -> None:
        self._logging_in.pop(drop, None)

    def release(self, source: str, drop: Callable[[], None]) -> None:
        self.logged_in(drop)
        self.connections -= 1
        _count_down(self._from, source)

    def keys_of(self, account: str | None) -> Allowance:
        """An account's sessions share one allowance. Guests are different people, so each has their own."""
        return self.keys.of(account) if account else Allowance(*KEYS)

    def open_session(self, account: str) -> None:
        if self._sessions[account] >= SESSIONS_AN_ACCOUNT:
            raise Refusal(f"an account may have {SESSIONS_AN_ACCOUNT} sessions at once")
        self._sessions[account] += 1

    def close_session(self, account: str) -> None:
        _count_down(self._sessions, account)

    @contextmanager
    def program_slot(self, account: str | None) -> Iterator[None]:
        if account and self.programs.count(account) >= PROGRAMS_AN_ACCOUNT:
            raise Refusal(f"an account may run {PROGRAMS_AN_ACCOUNT} programs at once")
        if len(self.programs) >= self.settings.maxprograms:
            raise Refusal("too many programs are running; try again soon")
        self.programs.append(account)
        try:
            yield
        finally:
            self.programs.remove(account)

    @asynccontextmanager
    async def command_slot(self, origin: str, sysop: bool, tell: Callable[[str], None]) -> AsyncIterator[None]:
        """A sysop's command waits for nobody's."""
        own = self._commands_of.setdefault(origin, asyncio.Semaphore(COMMANDS_AN_ACCOUNT))
        if not sysop and (own.locked() or self._commands.locked()):
            tell("vanna: waiting for other commands to finish")
        late = "too many commands are running; try again soon"
        try:
            async with asyncio.timeout(COMMAND_QUEUE_SECONDS) as limit, AsyncExitStack() as slots:
                for slot in () if sysop else (own, self._commands):
                    await slots.enter_async_context(slot)
                late = f"the command took over {COMMAND_SECONDS // 60} minutes, and was stopped"
                limit.reschedule(asyncio.get_running_loop().time() + COMMAND_SECONDS)
                yield
        except TimeoutError:
            raise Refusal(late) from None


def _count_down(counts: Counter[str], key: str) -> None:
    counts[key] -= 1
    if not counts[key]:
        del counts[key]
