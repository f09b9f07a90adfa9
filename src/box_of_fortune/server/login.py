"""Who is at the other end: by key, by password, as a guest, or by registering a new name."""

import asyncio
import logging
import time
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING
from weakref import WeakSet

import asyncssh

from ..errors import Refusal, explain
from ..store import credentials, files
from ..store.credentials import Credentials, key_text
from ..store.site import GUEST, Account, account_name
from ..text import as_sentence, excerpt
from .session import Session
from .wire import Wire

if TYPE_CHECKING:
    from .service import Service

PASSWORD_TRIES = 3
CLOSING_SECONDS = 2  # for last words to be read
Challenge = bool | tuple[str, str, str, list[tuple[str, bool]]]

log = logging.getLogger("vanna")
_hashing = ThreadPoolExecutor(2, "passwords")  # each takes 19 MB and 20 ms


class Login(asyncssh.SSHServer):
    """Forwarding of every kind is refused by asyncssh's defaults, which this leaves alone."""

    def __init__(self, service: "Service", wire: Wire) -> None:
        self._service, self._wire = service, wire
        self._connection: asyncssh.SSHServerConnection | None = None
        self._asked_as = ""
        self._name = ""  # empty when nobody of that name can get in
        self._known: Credentials | None = None  # None for a new name
        # What the method now under way has shown. A key is offered before its signature is checked,
        # so this counts only in auth_completed, and every other method clears it first.
        self._shown: Credentials | None = None
        self._tries = 0
        self._told_taken = False
        self.account: Account | None = None
        self._sessions: WeakSet[Session] = WeakSet()
        self._ending = False
        self._timer: asyncio.TimerHandle | None = None
        self._since = time.monotonic()

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection = conn

    def connection_lost(self, exc: Exception | None) -> None:
        if isinstance(exc, asyncssh.KeyExchangeFailed):
            log.info("refused %s: %s (LEGACY=TRUE offers older ones)", self._wire.address, excerpt(exc.reason, 200))
        elif self._name and not self.account:
            log.info("refused %s as %s: no valid key or password", self._wire.address, self._name)
        self._connection = None
        self._service.logins.discard(self)
        self._service.garbage.connection_closed(self._service.gate.connections)
        if self._timer:
            self._timer.cancel()

    def _say(self, text: str) -> None:
        if self._connection:
            self._connection.send_auth_banner(text + "\r\n")

    def _turn_away(self, reason: str) -> None:
        log.info("refused %s as '%s': %s", self._wire.address, excerpt(self._asked_as, 40), reason)
        self._name = ""
        self._say(reason)

    async def begin_auth(self, username: str) -> bool:
        self._asked_as, self._name, self._known, self._shown = username, "", None, None
        settings = self._service.settings
        try:
            name = account_name(username)
            if name == GUEST and not settings.guests:
                raise Refusal("This site takes no guests. Log in with a name of your own.")
            known = None if name == GUEST else await asyncio.to_thread(credentials.read, self._service.site, name)
            if known and known.banned:
                raise Refusal("This account is banned.")
            if name != GUEST and not known and settings.registration == "CLOSED":
                raise Refusal(
                    "Registration is closed. Ask the sysop for an account"
                    + (", or log in as guest." if settings.guests else ".")
                )
        except files.Damaged:
            self._turn_away("This account's login file is damaged. Ask the sysop to run `vanna check`.")
        except (Refusal, OSError) as error:
            self._turn_away(as_sentence(explain(error)))
        else:
            self._name, self._known = name, known
        return self._name != GUEST

    def _tell_taken(self) -> None:
        if not self._told_taken:
            self._told_taken = True
            self._say(
                f"The name {self._name} is taken. If it is yours, use its key or password; if not, "
                "pick another: ssh OTHERNAME@..."
            )

    def public_key_auth_supported(self) -> bool:
        return bool(self._name)

    def password_auth_supported(self) -> bool:
        return bool(self._name) and self._tries < PASSWORD_TRIES and (not self._known or bool(self._known.password))

    def kbdint_auth_supported(self) -> bool:
        return bool(self._name) and self._tries < PASSWORD_TRIES

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        self._shown = None
        if username != self._asked_as or not self._name:
            return False
        if self._known and key_text(key) not in self._known.keys:
            return False  # in silence, since the client may have the right key to offer next
        self._shown = Credentials(keys=[key_text(key)])
        return True

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> Challenge:
        self._shown = None
        if not self._known:
            welcome = f"Welcome! The name {self._name} is free. Choose a password to keep it."
            return "", welcome, "", [("New password: ", False), ("Again: ", False)]
        if self._known.password:
            return "", "", "", [(f"Password for {self._name}: ", False)]
        self._tries = PASSWORD_TRIES
        self._tell_taken()
        return False

    async def validate_kbdint_response(self, username: str, responses: "asyncssh.auth.KbdIntResponse") -> Challenge:
        if len(set(responses)) != 1:
            self._tries += 1
            self._say("The two did not match.")
            return False
        return await self.validate_password(username, responses[0])

    async def validate_password(self, username: str, password: str) -> bool:
        self._shown = None
        gate, known, run = self._service.gate, self._known, asyncio.get_running_loop().run_in_executor
        if username != self._asked_as or not self.password_auth_supported():
            return False
        self._tries += 1
        if not gate.take("password", self._wire.source):
            self._turn_away("Too many wrong passwords from your address. Try again in a few minutes.")
            return False
        if known and not await run(_hashing, credentials.is_password, known, password):
            self._tell_taken()
            return False
        gate.give_back("password", self._wire.source)
        try:
            self._shown = Credentials(
                password=known.password if known else await run(_hashing, credentials.hash_password, password)
            )
        except Refusal as refusal:
            self._say(str(refusal))
        return self._shown is not None

    async def auth_completed(self) -> None:
        service, name, shown = self._service, self._name, self._shown
        self._wire.logged_in()
        try:
            if name != GUEST and not self._known:
                assert shown
                if not service.gate.take("account", self._wire.source):
                    raise Refusal("Too many new accounts from your address. Try again later, or log in as guest.")
                self._known = await asyncio.to_thread(self._register, shown)
            elif shown:
                self._known = await asyncio.to_thread(self._confirm, shown)
        except (Refusal, OSError) as error:
            log.info("refused %s as %s: %s", self._wire.address, name, explain(error))
            self._name = ""
            if self._connection:
                self._connection.disconnect(asyncssh.DISC_BY_APPLICATION, as_sentence(explain(error)))
            return
        self.account = service.site.account(name, sysop=bool(self._known and self._known.sysop))
        log.info(
            "login %s from %s by %s",
            name,
            self._wire.address,
            "nothing" if not shown else "key" if shown.keys else "password",
        )
        if self._connection:
            service.logins.add(self)
            self._check_idle()
        self._known = self._shown = None

    def _confirm(self, shown: Credentials) -> Credentials:
        """The account as it is now: it may have been banned, changed or given away while a prompt waited."""
        now = credentials.read(self._service.site, self._name)
        if not now or now.banned or not (shown.keys[0] in now.keys if shown.keys else shown.password == now.password):
            raise Refusal(f"The name {self._name} has just been taken or changed. Try again, or pick another.")
        return now

    def _register(self, shown: Credentials) -> Credentials:
        site, name = self._service.site, self._name
        try:
            credentials.register(site, name, shown)
        except credentials.Taken:
            return self._confirm(shown)  # two first logins raced; the same key in both is the same person
        log.info("registered %s", name)
        return shown

    def session_requested(self) -> Session | bool:
        if not self.account or self._ending:
            return False
        self._since = time.monotonic()
        session = Session(self._service, self._wire, self.account)
        self._sessions.add(session)
        return session

    def end(self, reason: str) -> None:
        self._ending = True
        for session in self._sessions:
            session.end(reason)
        asyncio.get_running_loop().call_later(CLOSING_SECONDS, self._wire.drop)

    def _check_idle(self) -> None:
        if not (limit := self._service.settings.idle * 60):
            return
        active = max([self._since, *(session.last_active() for session in self._sessions)])
        if (left := active + limit - time.monotonic()) > 0:
            self._timer = asyncio.get_running_loop().call_later(left, self._check_idle)
        else:
            log.info("%s was idle, and is disconnected", self._name)
            self.end("You have been idle for a while, so goodbye for now. An account's game is saved.")
