"""What a table does by itself in a game: it keeps the clocks, and asks for puzzles, computers' moves and results."""

import math

from ..game import moves
from ..game.rules import WheelRound
from ..game.view import view_of
from . import races, seating
from .change import Change
from .effects import NeedMove, NeedPuzzle, NeedResults
from .messages import News
from .state import MemberId

STAND_IN = "easy"
ANIMATION_SECONDS = 20  # the longest that a shared table waits for someone's screen to catch up
NEAR_MISS_SECONDS = 20  # for a host to accept an answer that has ended the game


def advance(change: Change) -> None:
    """Does all that is due, then sets `wake_at`."""
    table, due = change.table, change.now
    while due <= change.now:
        due = _next_step(change) if table.started and not table.awaiting else math.inf
    table.wake_at = None if due == math.inf else due


def _next_step(change: Change) -> float:
    """Returns when to look again: now, if it has done something."""
    table, match, now = change.table, change.table.match, change.now
    state, host_here = match.state, bool(match.host_mode) and table.find(match.host) is not None
    host_given_up = math.inf if host_here else table.host_left_at + match.settings.turntim
    if state.phase == "over":
        may_accept = table.before_wrong_answer and host_here and not match.seats_of(match.host)
        if may_accept and now < table.moved_at + NEAR_MISS_SECONDS:
            return table.moved_at + NEAR_MISS_SECONDS
        table.before_wrong_answer = None
        change.request(NeedResults(match))
    elif not table.members:
        return math.inf
    elif match.paused:
        if now < host_given_up:
            return host_given_up
        seating.set_paused(change, False)
    elif state.rules.is_party and state.phase == "deal" and state.round == state.rules.length:
        if host_here and state.guesses and now < (due := races.standings_end(table)):
            return due
        change.make(moves.End())
    elif state.rules.is_party and now < (held := races.party_waits_until(table, now)):
        return held
    elif state.rules.is_party and state.is_race:
        return races.next_party_step(change)
    elif state.is_race:
        if table.serial == table.puzzle_serial and now < (ready_at := _screens_ready_at(change, list(table.members))):
            table.prompt_open = False
            return ready_at
        if table.serial == table.puzzle_serial and not table.prompt_open:  # the clock starts once all can see the board
            table.prompt_open, table.turned_at = True, now
        return races.next_toss_up_step(change)
    elif state.in_bonus and state.turn in table.stood_in and match.deadline and now >= match.deadline:
        change.make(moves.TimeOut())
    elif state.to_move and not state.player.level and state.turn not in table.stood_in:
        return _wait_for_person(change)
    elif now < (ready_at := _screens_ready_at(change, list(table.members))):
        return ready_at
    elif state.to_move:
        change.request(NeedMove(table.serial, view_of(state), state.player.level or STAND_IN, match.dictionary))
    elif match.host_mode == "types" and now < host_given_up:
        return host_given_up
    else:
        change.request(NeedPuzzle(match, None))
        if match.host_mode == "types":
            change.tell(News("The host has gone, so this puzzle is from the file."))
    return now


def _screens_ready_at(change: Change, members: list[MemberId]) -> float:
    """Keeps pace with animations, but never holds a shared table for a screen that has fallen behind."""
    table = change.table
    if table.match.state.rules.is_party:
        return 0
    behind = [table.serial - table.seen.get(number, table.serial) for number in members]
    if len(table.members) == 1 and not table.waiting:
        return math.inf if any(behind) else 0
    return table.moved_at + ANIMATION_SECONDS if 1 in behind else 0


def _wait_for_person(change: Change) -> float:
    table, match, now = change.table, change.table.match, change.now
    owner = match.owners[match.state.turn]
    holder = table.find(owner)
    if not table.prompt_open:
        ready_at = _screens_ready_at(change, [] if holder is None else [holder])
        if match.deadline:  # a slow screen, or help left open, holds a countdown only so long
            ready_at = min(ready_at, match.deadline - match.time_limit())
        if now < ready_at:
            return ready_at
        table.prompt_open = True
        match.deadline = match.deadline and min(match.deadline, now + match.time_limit())
    others_wait = len(table.members) > (holder is not None)
    table.stand_in_at = (table.stand_in_at or now + match.settings.turntim) if others_wait else None
    due = min(match.deadline or math.inf, table.stand_in_at or math.inf)
    if now < due:
        return due
    # A countdown that is shorter than the turn clock must not keep an empty seat from being stood in for.
    if due == match.deadline and holder is not None:
        change.make(moves.TimeOut())
    else:
        table.stood_in |= {*match.seats_of(owner)} if owner else {match.state.turn}
        table.stand_in_at, played = None, match.state.this_round
        at_the_wheel = isinstance(played, WheelRound) and not played.final_spin
        if at_the_wheel and match.state.phase == "answer" and not match.state.changed_mind:
            change.make(moves.Choose(match.state.turn, "move"))  # or it would have to guess
        change.tell(News(f"A computer stands in for {match.state.player.name}, who can take over at any time."))
    return now
