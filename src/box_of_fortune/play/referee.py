"""Runs one table: feeds commands to the machine one at a time, and carries out the effects."""

import asyncio
import logging
import time
from collections.abc import Callable, Collection, Coroutine
from contextlib import suppress
from functools import partial
from itertools import count
from random import Random
from typing import NamedTuple

from ..allowance import Allowances
from ..errors import Refusal, explain
from ..game.computer import decide, race
from ..puzzles import dictionaries
from ..store.files import Busy
from ..store.site import Account, Site
from ..store.work import for_account
from ..table import effects
from ..table.commands import Command, Join, Leave, Shown
from ..table.effects import Report
from ..table.machine import NOBODY, apply
from ..table.match import Match
from ..table.messages import Closed, Notice, Results
from ..table.state import MemberId, Table
from ..text import as_sentence
from ..wakeup import Wakeup
from . import daily, matches, results, saves
from .backlog import Backlog
from .connection import Connection
from .turnstile import Turnstile

log = logging.getLogger("vanna")
_rng = Random()


class Surroundings(NamedTuple):
    """What all the referees of a process share."""

    site: Site
    backlog: Backlog
    in_play: Collection[str]  # game ids
    turnstile: Turnstile
    computer_moves: Allowances  # by opener, so that no account can keep the server busy with games at top speed


class Referee:
    """The only owner of its table's state. Others may read `table`, which is replaced and never changed."""

    def __init__(self, around: Surroundings, table: Table, opener: Account) -> None:
        self.table, self._opener, self._around = table, opener, around
        self._queue: list[tuple[MemberId, Command | Report]] = []
        self._wakeup = Wakeup()
        self._connections: dict[MemberId, tuple[Connection, Account]] = {}
        self._numbers = count(NOBODY + 1)
        self._request: asyncio.Task[None] | None = None
        self._save = around.backlog.unsaved.get(table.match.id) or saves.SaveFile(around.site, table.match, opener)
        self._fault = ""  # why the last save failed

    def connect(self, account: Account, wakeup: Wakeup, join: Join) -> Connection:
        number = next(self._numbers)
        connection = Connection(partial(self.post, sender=number), wakeup)
        self._connections[number] = connection, account
        connection.send(join)
        return connection

    def post(self, command: Command | Report, sender: MemberId = NOBODY) -> None:
        self._queue.append((sender, command))
        self._wakeup.wake()

    async def run(self, on_change: Callable[["Referee", Table], None]) -> None:
        """Until everyone has gone. `on_change` is also given the table as it was."""
        try:
            while self._queue or self._connections or self.table.awaiting:
                wake_at = self.table.wake_at
                if self._queue:
                    await self._around.turnstile.wait()
                    await self._apply(*self._queue.pop(0), on_change)
                elif wake_at is not None and wake_at <= time.time():
                    self.post(effects.Tick())
                else:
                    await self._wakeup.wait(wake_at and wake_at - time.time())
        except Exception:
            log.exception("game %s crashed", self.table.match.id)
            for connection, _ in self._connections.values():
                connection.deliver(Closed("Sorry: this game has hit a fault, which has been logged.", failed=True))
            self._connections.clear()

    async def _apply(
        self, sender: MemberId, command: Command | Report, on_change: Callable[["Referee", Table], None]
    ) -> None:
        if isinstance(command, _Crashed):
            raise command.error
        before = self.table
        self.table, to_do = apply(before, sender, command, time.time(), _rng)
        on_change(self, before)
        if isinstance(command, effects.PuzzleReady):
            self._load_dictionary()
        for effect in to_do:
            if isinstance(effect, effects.Send):
                if effect.to in self._connections:
                    self._connections[effect.to][0].deliver(effect.message)
                    if isinstance(effect.message, Closed):
                        del self._connections[effect.to]
            elif isinstance(effect, effects.Save):
                await self._write(effect.match)
            elif isinstance(effect, effects.Log):
                for line in effect.lines:
                    log.warning("%s", line)
            else:
                self._request = asyncio.create_task(self._answer(effect))
        if sender in self._connections and not isinstance(command, Shown):
            connection, account = self._connections[sender]
            if isinstance(command, Leave):
                del self._connections[sender]
                await self._see_off(connection, account)
            connection.answered()

    async def _write(self, match: Match) -> None:
        around = self._around
        if not (match.accounts or match.code):
            return
        if self._save.match.id != match.id:
            self._save = saves.SaveFile(around.site, match, self._opener)
        self._save.match = match
        try:
            await asyncio.to_thread(self._save.write)
        except OSError as error:
            around.backlog.add_save(self._save)
            if not self._fault:
                log.error("game %s not saved: %s", match.id, explain(error, whole_path=True))
                self._tell(f"The game cannot be saved ({error.strerror}), but play goes on.")
            self._fault = str(error.strerror)
        else:
            around.backlog.drop_save(match.id)
            if self._fault:
                self._fault = ""
                self._tell("The game is being saved again.")

    async def erase_save(self) -> None:
        if self._save.match.state.phase != "over":  # a finished game is erased only once its results are recorded
            self._around.backlog.drop_save(self._save.match.id)
            with suppress(OSError):
                await asyncio.to_thread(self._save.erase)

    def _tell(self, text: str) -> None:
        for connection, _ in self._connections.values():
            connection.deliver(Notice(text))

    async def _see_off(self, connection: Connection, account: Account) -> None:
        match, around = self.table.match, self._around
        if match.id in around.backlog.unsaved:
            await self._write(match)
            connection.save_fault = self._fault
        if account.folder and account.name in match.accounts and self.table.started:
            with suppress(Refusal, OSError):
                await asyncio.to_thread(saves.prune, around.site, account.folder, around.in_play)

    async def _answer(self, request: effects.Request) -> None:
        work: Coroutine[None, None, Report]
        match request:
            case effects.NeedMove() | effects.NeedBuzz():
                work = self._think(request)
            case effects.NeedPuzzle():
                work = self._deal(request)
            case effects.NeedResults(match):
                work = self._finish(match)
        try:
            self.post(await work)
        except Exception as error:  # it belongs to this table, not to the event loop
            self.post(_Crashed(error))
        self._request = None

    def _load_dictionary(self) -> None:
        """It takes a second, so it loads while people play."""
        match = self.table.match
        if any(seat.level for seat in match.state.seats) and match.dictionary not in dictionaries.loaded:
            loading = asyncio.get_running_loop().run_in_executor(None, dictionaries.vocabulary, match.dictionary)
            loading.add_done_callback(asyncio.Future.exception)  # a fault is met again when a computer moves

    async def _think(self, request: effects.NeedMove | effects.NeedBuzz) -> Report:
        await self._around.computer_moves.of(self.table.match.opener).wait()
        language = request.language
        words = dictionaries.loaded.get(language) or await asyncio.to_thread(dictionaries.vocabulary, language)
        if isinstance(request, effects.NeedBuzz):
            return effects.MoveReady(request.serial, race(request.view, request.levels, words, _rng))
        return effects.MoveReady(request.serial, decide(request.view, request.level, words, _rng))

    async def _deal(self, request: effects.NeedPuzzle) -> Report:
        around, match, opener = self._around, request.match, self._opener
        try:
            ready, unmarked = await for_account(opener, matches.next_puzzle, around.site, match, opener, request.typed)
        except (Refusal, OSError) as error:
            log.error("game %s stopped: %s", match.id, explain(error, whole_path=True))
            kept = match.accounts and match.played and match.id not in around.backlog.unsaved
            return effects.Failed(
                as_sentence(explain(error)) + " The game is saved: resume it to try again." * bool(kept)
            )
        if unmarked:
            job = partial(for_account, opener, matches.mark_dealt, around.site, match, opener)
            around.backlog.add(("marks", opener.name, match.own_puzzles, match.settings.data), job)
        return ready

    async def _finish(self, match: Match) -> Report:
        site, backlog, opener = self._around.site, self._around.backlog, self._opener
        save = self._save if self._save.match.id == match.id else saves.SaveFile(site, match, opener)

        async def record() -> list[str]:
            return await asyncio.to_thread(results.record, site, match, save)

        try:
            lines = await record()
            backlog.drop_save(match.id)
        except (OSError, Busy) as error:
            log.error("game %s not recorded: %s", match.id, explain(error, whole_path=True))
            backlog.add(("results", match.id), record)
            lines = [f"The scores are not recorded yet ({explain(error)}); they will be tried again."]
        except Refusal as refusal:
            lines = [f"The scores are not recorded: {refusal}. Resume the game to try again."]
        outcome = await asyncio.to_thread(daily.result_of, site, match, opener) if match.day else None
        following = await for_account(opener, matches.following, site, match, opener) if match.code else (match, ())
        return effects.ResultsReady(Results(tuple(lines), outcome), *following)


class _Crashed(Report, frozen=True):
    error: Exception
