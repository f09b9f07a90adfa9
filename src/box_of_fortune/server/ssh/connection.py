"""SSH's ways of logging in, put to the login policy."""

import logging

import asyncssh

from ...errors import Refusal, explain
from ...store.credentials import key_text
from ...store.site import GUEST
from ...text import as_sentence, excerpt
from ..client import Client, Clients
from ..garbage import GarbageCollector
from ..login import PASSWORD_TRIES, Login
from ..tcp import TcpConnection
from .channel import SshChannel

Challenge = bool | tuple[str, str, str, list[tuple[str, bool]]]

log = logging.getLogger("vanna")


class SshConnection(asyncssh.SSHServer):
    """Forwarding of every kind is refused by asyncssh's defaults, which this leaves alone."""

    def __init__(self, clients: Clients, tcp: TcpConnection, garbage: GarbageCollector) -> None:
        self._clients, self._tcp, self._garbage = clients, tcp, garbage
        self._login = Login(clients.shared.lobby.site, clients.shared.limits, tcp.address)
        self._ssh: asyncssh.SSHServerConnection | None = None
        self._client: Client | None = None
        self._asked_as = ""
        self._told_taken = False

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._ssh = conn

    def connection_lost(self, exc: Exception | None) -> None:
        if self._client:
            self._client.lost()
        elif isinstance(exc, asyncssh.KeyExchangeFailed):
            log.info("refused %s: %s (LEGACY=TRUE offers older ones)", self._tcp.address, excerpt(exc.reason, 200))
        elif self._login.name:
            self._log_refusal("no valid key or password")
        self._ssh = None
        self._garbage.connection_closed(self._clients.shared.limits.connections)

    def _log_refusal(self, reason: str) -> None:
        log.info("refused %s as '%s': %s", self._tcp.address, excerpt(self._asked_as, 40), reason)

    def _say(self, text: str) -> None:
        if self._ssh:
            self._ssh.send_auth_banner(text + "\r\n")

    def _refuse(self, error: Refusal | OSError) -> None:
        self._log_refusal(explain(error))
        self._say(as_sentence(explain(error)))

    def _tell_taken(self) -> None:
        """Never said of a key, since the client may have the right one to offer next."""
        if not self._told_taken:
            self._told_taken = True
            self._say(
                f"The name {self._login.name} is taken. If it is yours, use its key or password; if not, "
                "pick another: ssh OTHERNAME@..."
            )

    async def begin_auth(self, username: str) -> bool:
        self._asked_as = username
        try:
            await self._login.begin(username)
        except (Refusal, OSError) as error:
            self._refuse(error)
        return self._login.name != GUEST

    def public_key_auth_supported(self) -> bool:
        return bool(self._login.name)

    def password_auth_supported(self) -> bool:
        return self._login.takes_password

    def kbdint_auth_supported(self) -> bool:
        return bool(self._login.name) and self._login.tries < PASSWORD_TRIES

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        self._login.forget_proof()
        return username == self._asked_as and self._login.offer_key(key_text(key))

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> Challenge:
        login = self._login
        login.forget_proof()
        if not login.known:
            welcome = f"Welcome! The name {login.name} is free. Choose a password to keep it."
            return "", welcome, "", [("New password: ", False), ("Again: ", False)]
        if login.known.password:
            return "", "", "", [(f"Password for {login.name}: ", False)]
        login.tries = PASSWORD_TRIES
        self._tell_taken()
        return False

    async def validate_kbdint_response(self, username: str, responses: "asyncssh.auth.KbdIntResponse") -> Challenge:
        if len(set(responses)) != 1:
            self._login.tries += 1
            self._say("The two did not match.")
            return False
        return await self.validate_password(username, responses[0])

    async def validate_password(self, username: str, password: str) -> bool:
        self._login.forget_proof()
        try:
            if username == self._asked_as and await self._login.offer_password(password):
                return True
            if self._login.known:
                self._tell_taken()
        except Refusal as refusal:
            self._refuse(refusal)
        return False

    async def auth_completed(self) -> None:
        self._tcp.logged_in()
        try:
            account = await self._login.complete()
        except (Refusal, OSError) as error:
            self._log_refusal(explain(error, whole_path=True))
            self._login.name = ""
            if self._ssh:
                self._ssh.disconnect(asyncssh.DISC_BY_APPLICATION, as_sentence(explain(error)))
            return
        self._login.known = None
        if self._ssh:
            self._client = Client(self._clients, account, self._tcp.address, self._tcp.drop)

    def session_requested(self) -> SshChannel | bool:
        return SshChannel(self._client, self._tcp) if self._client and not self._client.ending else False
