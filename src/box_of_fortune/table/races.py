"""The clocks of toss-ups and parties, and a party's private answers."""

import math

from ..errors import Refusal
from ..game import moves
from ..game.engine import step
from ..game.rounds.races import tiles_to_turn
from ..game.view import view_of
from ..settings.game import USUAL_TOSSTIM
from .change import Change
from .effects import NeedBuzz
from .state import MemberId, Table

# In seconds, at the usual TOSSTIM.
_BEFORE_THE_FIRST, _AFTER_THE_LAST = 1.5, 4
_PARTY_SPIN, _PARTY_LETTERS, _PARTY_SLOWEST, _PARTY_LAST_CHANCE, _PARTY_STANDINGS = 5, 24, 4, 10, 6
WRONG_ANSWER_SECONDS = 3
RESTART_SECONDS, _AFTER_A_DROP = 20, 3


def _interval(table: Table) -> float:
    state = table.match.state
    total, done = tiles_to_turn(state), len(state.turned)
    if not state.rules.is_party:
        return _AFTER_THE_LAST if done == total else USUAL_TOSSTIM if done else _BEFORE_THE_FIRST
    if done == total:
        return _PARTY_LAST_CHANCE
    return min(max(_PARTY_LETTERS / total, USUAL_TOSSTIM), _PARTY_SLOWEST) + _PARTY_SPIN * (not done)


def next_toss_up_step(change: Change) -> float:
    """Returns when to look again, as `turns` does."""
    table, state = change.table, change.table.match.state
    if change.now < (due := table.turned_at + _interval(table) * table.match.slowness):
        return due
    if levels := {seat: level for seat in state.to_move if (level := state.seats[seat].level)}:
        change.request(NeedBuzz(table.serial, view_of(state), levels, table.match.dictionary))
    else:
        change.make(moves.TurnLetter())
    return change.now


def party_waits_until(table: Table, now: float) -> float:
    """A party keeps to the clock, never to anyone's screen. This is when it may deal, or go on after a restart."""
    match, present = table.match, {member.identity for member in table.members.values()}
    if now < table.held_until and not present.issuperset(filter(None, match.owners)):
        return table.held_until
    if present.isdisjoint(match.owners):
        return math.inf
    return standings_end(table) if match.state.phase == "deal" and match.state.round else 0


def standings_end(table: Table) -> float:
    return table.moved_at + _PARTY_STANDINGS * table.match.slowness


def next_party_step(change: Change) -> float:
    table, match, now = change.table, change.table.match, change.now
    if freed := {match.owners[seat] for seat, until in table.barred_until.items() if until <= now}:
        table.barred_until = {seat: until for seat, until in table.barred_until.items() if until > now}
        change.show_only([number for number, member in table.members.items() if member.identity in freed])
    present = {member.identity for member in table.members.values()}
    due = table.turned_at + _interval(table) * match.slowness
    if not any(match.owners[seat] in present for seat in match.state.to_move):
        # A server that is stopping drops people one by one, and that must not end the puzzle for them.
        if match.state.to_move and now < table.dropped_at + _AFTER_A_DROP:
            return table.dropped_at + _AFTER_A_DROP
        change.make(moves.Skip())
    elif now >= due:
        change.make(moves.TurnLetter())
    else:
        return min([due, *table.barred_until.values()])
    return now


def make_privately(change: Change, move: moves.Answer | moves.Accept | moves.Sit, also: MemberId | None = None) -> None:
    """Only the host, and whoever it concerns, are told at once. No clock starts again."""
    table, match = change.table, change.table.match
    if isinstance(move, moves.Answer) and move.seat in table.barred_until:
        raise Refusal("That was too soon after a wrong answer.")
    match.state, happened = step(match.state, move, change.rng)
    if isinstance(move, moves.Answer) and not match.state.seats[move.seat].money:
        table.barred_until = table.barred_until | {move.seat: change.now + WRONG_ANSWER_SECONDS}
    change.show_only([to for to in dict.fromkeys((also, table.find(match.host))) if to is not None], tuple(happened))
