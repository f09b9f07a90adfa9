"""The login policy: who may come in by key, by password, as a guest, or by registering a new name."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from ..errors import Refusal
from ..store import credentials, files, unix_users
from ..store.credentials import Credentials
from ..store.site import GUEST, Account, Site, account_name
from .limits import Limits, source_of

PASSWORD_TRIES = 3

log = logging.getLogger("vanna")
_hashing = ThreadPoolExecutor(2, "passwords")  # each takes 19 MB and 20 ms


class Login:
    """One connection's attempt to log in. Whatever refuses it raises Refusal, with the reason to give."""

    def __init__(self, site: Site, limits: Limits, address: str) -> None:
        self._site, self._limits, self._address = site, limits, address
        self.name = ""  # empty until a name has been accepted
        self.known: Credentials | None = None  # None for a new name
        self.tries = 0
        # What the method now under way has shown. A key is offered before its signature is checked,
        # so this counts only in `complete`, and every other method clears it first.
        self._shown: Credentials | None = None

    async def begin(self, typed: str) -> None:
        self.name, self.known, self._shown = "", None, None
        name, settings = account_name(typed), self._limits.settings
        if name == GUEST and not settings.guests:
            raise Refusal("This site takes no guests. Log in with a name of your own.")
        try:
            known = None if name == GUEST else await asyncio.to_thread(credentials.read, self._site, name)
        except files.Damaged:
            raise Refusal("This account's login file is damaged. Ask the sysop to run `vanna check`.") from None
        if known and known.is_banned:
            raise Refusal("This account is banned.")
        if not known:
            account_name(typed, new=True)
        if name != GUEST and not known and settings.registration == "CLOSED":
            way_in = ", or log in as guest." if settings.guests else "."
            raise Refusal(f"Registration is closed. Ask the sysop for an account{way_in}")
        self.name, self.known = name, known

    @property
    def takes_password(self) -> bool:
        return bool(self.name) and self.tries < PASSWORD_TRIES and (not self.known or bool(self.known.password))

    def forget_proof(self) -> None:
        self._shown = None

    def offer_key(self, key: str) -> bool:
        """The door must check the signature before it calls `complete`."""
        accepted = bool(self.name) and (not self.known or key in self.known.keys)
        self._shown = Credentials(keys=[key]) if accepted else None
        return accepted

    async def offer_password(self, password: str) -> bool:
        """For a new name, this is the password that it is to have."""
        self._shown, known, run = None, self.known, asyncio.get_running_loop().run_in_executor
        if not self.takes_password:
            return False
        self.tries += 1
        guesses = self._limits.passwords.of(source_of(self._address))
        if not guesses.take():
            self.name = ""
            raise Refusal("Too many wrong passwords from your address. Try again in a few minutes.")
        if known and not await run(_hashing, credentials.is_password, known, password):
            return False
        guesses.take(-1)
        self._shown = Credentials(
            password=known.password if known else await run(_hashing, credentials.hash_password, password)
        )
        return True

    async def complete(self) -> Account:
        """Registers a new name, or confirms an old one."""
        shown, name, self._shown = self._shown, self.name, None
        self._limits.check_address(self._address)  # which may have been banned while a prompt waited
        if name == GUEST:
            account, how = self._site.account(name), "nothing"
        elif not shown:
            raise Refusal("No key or password has been accepted.")
        elif shown.keys and self._limits.bans.covers_key(shown.keys[0], registering=not self.known):
            raise Refusal("This key is banned.")
        elif not self.known and not self._limits.new_accounts.of(source_of(self._address)).take():
            raise Refusal("Too many new accounts from your address. Try again later, or log in as guest.")
        else:
            await self._limits.starts.of(name).wait()
            account, how = await asyncio.to_thread(self._enter, shown), "key" if shown.keys else "password"
        log.info("login %s from %s by %s", name, self._address, how)
        return account

    def _enter(self, shown: Credentials) -> Account:
        site, name = self._site, self.name
        if not self.known:
            try:
                credentials.register(site, name, shown)
                log.info("registered %s", name)
            except credentials.Taken:  # two first logins raced; the same key in both is the same person
                pass
        # Read again: the account may have been banned, changed or given away while a prompt waited.
        now = credentials.read(site, name)
        if (
            not now
            or now.is_banned
            or not (shown.keys[0] in now.keys if shown.keys else shown.password == now.password)
        ):
            raise Refusal(f"The name {name} has just been taken or changed. Try again, or pick another.")
        if shown.keys and shown.keys[0] in now.unproved:
            with suppress(OSError, files.Busy), credentials.changing(site, name) as changed:
                changed.unproved = [key for key in changed.unproved if key != shown.keys[0]]
        return site.account(name, now.sysop)


async def log_in_unix_user(site: Site, limits: Limits, uid: int, address: str) -> Account:
    """The kernel has said who it is, and the sysop gave them the host, so REGISTRATION does not apply."""
    limits.check_address(address)
    identity = await asyncio.to_thread(unix_users.identity_of, uid)
    await limits.starts.of(identity).wait()
    name, known = await asyncio.to_thread(unix_users.account_of, site, identity)
    if known.is_banned:
        raise Refusal("This account is banned.")
    log.info("login %s from %s as the Unix user %s", name, address, identity)
    return site.account(name, known.sysop)
