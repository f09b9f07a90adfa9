"""Runs one table's game: deals, moves for computers, keeps the clocks, saves, and tells everyone."""

import asyncio
import logging
import math
import time
from pathlib import Path
from random import Random

from ..errors import Refusal, explain
from ..game import events, moves
from ..game.board import Puzzle
from ..game.computer import decide
from ..game.engine import step
from ..game.events import Event
from ..game.moves import Move
from ..game.state import State
from ..game.view import view_of
from ..game.vocabulary import Vocabulary
from ..puzzles.english import vocabulary
from ..store.site import Site
from . import daily, results, saves
from .member import Closed, Member, News, Notice, Rejected, Update
from .supply import Supply
from .table import HostOrder, Table
from .threads import on_saves, on_shared_files

STAND_IN = "easy"
_ANIMATION_SECONDS = 20  # the longest that a shared table waits for someone's screen to catch up
_SECONDS_TO_A_PROMPT = 10  # more than any animation that leads to one
_MOST_UNDOS = 50

log = logging.getLogger("vanna")
_rng = Random()


class Referee:
    def __init__(self, site: Site, table: Table, supply: Supply, folders: dict[str, Path]) -> None:
        self._site, self._table, self._supply, self._folders = site, table, supply, folders
        self._match = match = table.match
        self._words: Vocabulary | None = None
        self._moved_at = time.time()
        self._prompt_open = bool(match.deadline)  # the person whose turn it is has seen it
        self._patience = math.inf  # when others will have waited long enough for them
        self._save_failed = False
        self._history: list[State] = []  # this puzzle's, when there is a host to undo it
        self._before_wrong_answer: State | None = None
        if match.deadline:
            match.deadline = min(match.deadline, self._moved_at + match.time_limit())

    async def run(self) -> None:
        """Until the game ends or everyone has gone."""
        table = self._table
        try:
            while not table.closed:
                if table.orders:
                    await self._obey(*table.orders.popleft())
                elif self._match.state.phase == "over":
                    await self._finish()
                elif not table.participants:
                    table.close(Closed(("The players have left.",)))
                else:
                    await self._advance()
        except (Refusal, OSError) as error:
            log.error("game %s stopped: %s", self._match.id, explain(error))
            kept = ("The game is saved: resume it to try again.",) if self._folders and self._match.played else ()
            table.close(Closed((explain(error), *kept), failed=True))
        except Exception:
            log.exception("game %s crashed", self._match.id)
            table.close(Closed(("Sorry: this game has hit a fault, which has been logged.",), failed=True))

    async def _advance(self) -> None:
        """Do the next thing that is the table's to do, or wait."""
        table, state = self._table, self._match.state
        persons_turn = state.phase != "deal" and not state.player.level and state.turn not in table.away
        if table.paused:
            await table.wakeup.wait()
        elif persons_turn:
            await self._wait_for_person()
        elif (ready_at := self._screens_ready_at(table.participants)) > time.time():
            await self._sleep_until(ready_at)
        elif state.phase != "deal":
            await self._move_for_computer()
        elif self._match.host_mode != "types":
            await self._deal(None)
        elif any(member.hosting for member in table.members):
            await table.wakeup.wait()
        elif (left := self._moved_at + self._match.settings.turntim - time.time()) > 0:
            await table.wakeup.wait(left)
        else:
            await self._deal(None)
            table.tell(News("The host has gone, so this puzzle is from the file."))

    def _screens_ready_at(self, members: list[Member]) -> float:
        """Keep pace with animations, but never hold a shared table for a screen that has fallen behind."""
        table = self._table
        if len(table.participants) == 1:
            return math.inf if any(member.seen != table.serial for member in members) else 0
        animating = any(member.seen == table.serial - 1 for member in members)
        return self._moved_at + _ANIMATION_SECONDS if animating else 0

    async def _sleep_until(self, moment: float) -> None:
        await self._table.wakeup.wait(None if moment == math.inf else moment - time.time())

    async def _wait_for_person(self) -> None:
        table, match, now = self._table, self._match, time.time()
        holder = table.holder(match.state.turn)
        if not self._prompt_open:
            ready_at = self._screens_ready_at([holder] if holder else [])
            if match.deadline:  # a slow screen, or help left open, holds a countdown only so long
                ready_at = min(ready_at, match.deadline - match.time_limit())
            if ready_at > now:
                await self._sleep_until(ready_at)
                return
            self._prompt_open = True
            if match.deadline:
                match.deadline = min(match.deadline, now + match.time_limit())
                await self._save()
            return
        others_wait = any(member is not holder for member in table.participants)
        self._patience = min(self._patience, now + match.settings.turntim) if others_wait else math.inf
        clock = min(match.deadline or math.inf, self._patience)
        if clock != table.clock:
            table.clock = clock
            for member in table.participants:
                member.wakeup.wake()
        if clock > now:
            await self._sleep_until(clock)
        elif clock == match.deadline:
            await self._make(moves.TimeOut())
        else:
            table.away.update(holder.seats if holder else [match.state.turn])
            table.clock = self._patience = math.inf
            table.tell(News(f"A computer stands in for {match.state.player.name}, who can take over at any time."))

    async def _move_for_computer(self) -> None:
        if not self._words:
            self._words = await asyncio.to_thread(vocabulary)
            return
        match = self._match
        seat, level = match.state.turn, match.state.player.level
        state, happened = step(match.state, decide(view_of(match.state), level or STAND_IN, self._words, _rng), _rng)
        before, after = match.state.seats[seat], state.seats[seat]
        if not level and (after.money > before.money or after.solved > before.solved):
            match.helped_this_round.add(seat)
        await self._commit(state, happened)

    async def _deal(self, typed: Puzzle | None) -> None:
        deal, notices = await on_shared_files(self._supply.next_deal, typed, _rng)
        state, happened = step(self._match.state, deal, _rng)
        self._match.played.append(deal.puzzle.text)
        self._match.prizes_seen += [state.prize.name] if state.prize else []
        self._match.from_host = bool(typed) or self._match.host_mode == "file"
        await self._commit(state, happened)
        for notice in notices:
            if notice not in self._table.notices or not notice.startswith("NEWPUZ"):
                self._table.notices.append(notice)
                self._table.tell(Notice(notice))

    async def _obey(self, member: Member, serial: int, order: Move | HostOrder) -> None:
        table, state = self._table, self._match.state
        try:
            if isinstance(order, str | moves.Deal | moves.Skip | moves.SetTotal):
                if not member.hosting:
                    raise Refusal("Only the host can do that.")
                if isinstance(order, moves.Skip) and serial != table.serial:
                    raise Refusal("Too late: the game has moved on.")
                if isinstance(order, moves.SetTotal) and self._before_wrong_answer:
                    self._before_wrong_answer = step(self._before_wrong_answer, order, _rng)[0]
            elif table.paused:
                raise Refusal("The host has paused the game.")
            elif serial != table.serial or member not in table.members:
                raise Refusal("Too late: the game has moved on.")
            elif state.turn not in member.seats:
                raise Refusal(f"It is {state.player.name}'s turn.")
            if isinstance(order, str):
                await self._obey_host(order)
            elif not isinstance(order, moves.Deal):
                await self._make(order)
            elif state.phase == "deal":
                await self._deal(order.puzzle)
            else:
                raise Refusal("A puzzle is on the board already.")
        except Refusal as refusal:
            member.send(Rejected(str(refusal)))

    async def _obey_host(self, order: HostOrder) -> None:
        table, state = self._table, self._match.state
        if order == "pause":
            table.paused = not table.paused
            await self._commit(state, [])
            table.tell(News("The host has paused the game." if table.paused else "The game goes on."))
        elif order == "undo":
            if not self._history:
                raise Refusal("There is nothing to undo in this puzzle.")
            self._before_wrong_answer = None
            await self._commit(self._history.pop(), [], undoable=False)
            table.tell(News("The host has undone the last move."))
        elif before := self._before_wrong_answer:
            await self._commit(*step(before, moves.Answer(before.text), _rng))
            table.tell(News(f"The host accepts {before.player.name}'s answer."))
        else:
            raise Refusal("There is no wrong answer to accept.")

    async def _make(self, move: Move) -> None:
        match = self._match
        rng = Random(f"{match.seed}/{match.state.spins}") if match.seed else _rng
        await self._commit(*step(match.state, move, rng))

    async def _commit(self, state: State, happened: list[Event], undoable: bool = True) -> None:
        """Saved before it is shown, so that dropping the line never takes a move back."""
        table, match = self._table, self._match
        before, match.state = match.state, state
        if state.phase in ("deal", "over") and state.text:
            match.last_puzzle = Puzzle(state.text, state.category)
            self._history, self._before_wrong_answer = [], None
        elif match.host_mode and undoable and happened and before.phase != "deal":
            self._history = [*self._history, before][-_MOST_UNDOS:]
            if isinstance(happened[0], events.WrongAnswer):
                self._before_wrong_answer = before
        match.helped |= match.helped_this_round & {event.seat for event in happened if isinstance(event, events.Banked)}
        if state.phase == "deal":
            match.helped_this_round.clear()
        if match.day:
            match.trail += "".join(map(daily.mark, happened))
        self._moved_at, self._prompt_open = time.time(), False
        table.clock = self._patience = math.inf
        limit = 0 if table.paused else match.time_limit()
        # Brought forward when the prompt opens.
        match.deadline = self._moved_at + limit + _SECONDS_TO_A_PROMPT if limit else None
        table.shown = before
        await self._save()
        table.shown = None
        table.serial, table.moved = table.serial + 1, time.monotonic()
        table.tell(Update(table.serial, view_of(state), tuple(happened)))

    async def _save(self) -> None:
        if not self._folders:
            await asyncio.sleep(0)  # computers could otherwise play on without letting the loop turn
            return
        try:
            await on_saves(
                saves.write, self._site, list(self._folders.values()), self._match.id, saves.FORMAT.encode(self._match)
            )
            self._save_failed = False
        except (Refusal, OSError) as error:
            if not self._save_failed:
                log.error("game %s not saved: %s", self._match.id, explain(error))
                cause = error.strerror if isinstance(error, OSError) else error
                self._table.tell(Notice(f"The game cannot be saved ({cause}), but play goes on."))
            self._save_failed = True

    async def _finish(self) -> None:
        match = self._match
        lines = await on_shared_files(results.record, self._site, match, self._folders)
        await on_saves(saves.erase, self._site, list(self._folders.values()), match.id)
        totals = " ".join(
            f"{owner or seat.level or 'guest'}={seat.total}"
            for seat, owner in zip(match.state.seats, match.owners, strict=True)
        )
        log.info("game %s finished rules=%s ranked=%s %s", match.id, match.state.rule_set, match.ranked, totals)
        self._table.close(Closed(tuple(lines), finished=True))
