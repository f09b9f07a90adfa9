"""Every table of this process: opening, finding, starting and resuming them."""

import asyncio
import logging
import secrets
from dataclasses import replace
from pathlib import Path

from ..errors import Refusal
from ..game.rules import RULE_SETS
from ..game.state import Options, new_game
from ..settings.game import Settings
from ..store import config
from ..store.puzzle_store import locate
from ..store.site import GUEST, Account, Site
from ..text import excerpt
from . import ranking, saves
from .match import HostMode, Match
from .member import Closed, Member, Notice
from .referee import Referee
from .supply import Supply
from .table import Table
from .threads import on_saves, on_shared_files

_CODE_LETTERS, _CODE_LENGTH = "BCDFGHJKMNPQRSTVWXZ", 5  # no vowels, so that no code is a word

log = logging.getLogger("vanna")


class Lobby:
    def __init__(self, site: Site) -> None:
        self.site = site
        self.chat_allowed = True
        self.port = 22  # to tell people how to join
        self._by_id: dict[str, Table] = {}
        self._by_code: dict[str, Table] = {}
        self._referees: set[asyncio.Task[None]] = set()

    @property
    def tables(self) -> list[Table]:
        return list(self._by_id.values())

    def public_tables(self) -> list[Table]:
        """Those with a seat to take come first."""
        listed = (table for table in self._by_code.values() if table.match.public and not table.closed)
        return sorted(listed, key=lambda table: table.started)

    def find(self, code: str) -> Table:
        table = self._by_code.get(code.strip().upper())
        if not table or table.closed:
            raise Refusal(f"There is no table with the code {excerpt(code.upper(), 20)}.")
        return table

    def allow_chat(self, allowed: bool) -> None:
        self.chat_allowed = allowed
        for table in self.tables:
            table.chat_allowed = allowed

    async def open(self, member: Member, settings: Settings, rules: str, host_mode: HostMode = "") -> Table:
        """A table with no seats yet. Raises Refusal if there would be nothing to play."""
        options = Options(
            settings.odds, settings.bonus, settings.przodds, settings.attempts, settings.rotate, settings.aiming
        )
        assert rules in RULE_SETS
        match = Match(
            secrets.token_hex(8), new_game(rules, options, []), settings, member.keeper, [], host_mode=host_mode
        )
        match.host = member.keeper if host_mode else ""
        table = Table(match, self.chat_allowed)
        table.notices = await on_shared_files(self._prepare, match, member.account)
        member.hosting = bool(host_mode)
        table.members.append(member)
        self._by_id[match.id] = table
        return table

    def _prepare(self, match: Match, opener: Account) -> list[str]:
        settings = match.settings
        match.own_puzzles = bool(locate(self.site, opener, settings.data).owner)
        if match.host_mode == "file" and not (match.own_puzzles or opener.sysop):
            raise Refusal("A host sees the answers, so the puzzle file must be one of your own.")
        house_rules = not (match.host_mode or match.own_puzzles or ranking.differences(self.site, opener, settings))
        match.ranked = settings.global_ and house_rules
        notices = Supply(self.site, match, opener, []).opening_notices()
        if match.ranked:
            # A short turn clock would hand rivals' seats to stand-ins, and void their scores.
            least = config.read(self.site, None).settings.turntim
            match.settings = replace(settings, turntim=max(settings.turntim, least))
        elif warning := ranking.warning(self.site, opener, settings, hosted=bool(match.host_mode)):
            notices.insert(0, warning)
        return notices

    def share(self, table: Table, public: bool) -> None:
        """Give it a code, for others to join by."""
        match = table.match
        while not match.code or match.code in self._by_code:
            match.code = "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))
        match.public = public
        self._by_code[match.code] = table

    def start(self, table: Table) -> None:
        if table.started:
            return
        if not table.seats:
            raise Refusal("Nobody has a seat yet.")
        state = table.match.state
        state.playing = tuple(range(len(state.seats)))
        for notice in table.notices:
            table.tell(Notice(notice))
        self._run(table)
        log.info(
            "game %s started rules=%s by=%s seats=%d",
            table.match.id,
            state.rule_set,
            table.match.opener or GUEST,
            len(state.seats),
        )

    async def resume(self, member: Member, match_id: str) -> Table:
        assert member.account.folder
        match = (
            None if match_id in self._by_id else await on_saves(saves.read, self.site, member.account.folder, match_id)
        )
        table = self._by_id.get(match_id)
        if table and not table.closed:
            table.join(member)
            return table
        if not match:
            raise Refusal("That game has ended.")
        table = self._by_id[match_id] = Table(match, self.chat_allowed)
        if match.code:
            self.share(table, match.public)
        if member.account.in_shell:  # their folder is theirs, whatever it was called then
            match.owners = [member.keeper if owner == match.opener else owner for owner in match.owners]
            match.opener, match.host = member.keeper, match.host and member.keeper
        table.join(member)
        self._run(table)
        return table

    def leave(self, table: Table, member: Member, on_purpose: bool) -> None:
        table.leave(member, on_purpose)
        if not table.started and (table.closed or not table.participants):
            table.close(Closed(("The table has closed.",)))
            self._forget(table)

    async def settle(self) -> None:
        """Wait until every game that has lost its players is saved."""
        await asyncio.gather(*self._referees)

    def _run(self, table: Table) -> None:
        match = table.match
        present = {member.keeper: member.account for member in table.participants}

        def account(name: str) -> Account:
            return present.get(name) or self.site.account(name or GUEST)

        folders: dict[str, Path] = {name: folder for name in match.accounts if (folder := account(name).folder)}
        seated = [folder for name, folder in folders.items() if name in match.owners]
        referee = Referee(self.site, table, Supply(self.site, match, account(match.opener), seated), folders)
        table.started = True
        table.tell(table.current())
        task = asyncio.create_task(self._referee(referee, table))
        self._referees.add(task)
        task.add_done_callback(self._referees.discard)

    async def _referee(self, referee: Referee, table: Table) -> None:
        try:
            await referee.run()
        finally:
            self._forget(table)

    def _forget(self, table: Table) -> None:
        for tables, key in ((self._by_id, table.match.id), (self._by_code, table.match.code)):
            if tables.get(key) is table:
                del tables[key]
