"""The one way that a table changes."""

from random import Random

from msgspec.structs import replace

from ..errors import Refusal
from ..game import moves
from ..game.engine import step
from ..game.rules import PartyRound, TossUp
from ..game.state import new_game
from ..text import narrowed
from . import commands, effects, races, seating, turns
from .change import Change
from .commands import LONGEST_CHAT, Command
from .effects import Effect, Report, Save, Send
from .match import Match
from .messages import Closed, News, Refused, Said
from .names import is_guest
from .state import Member, MemberId, Table

NOBODY: MemberId = 0  # the sender of a report
_CHAT_SECONDS, _CHAT_BURST = 2.0, 4
_CHAT_REPORTED, _REPORT_SECONDS = 40, 60


def resumed(match: Match, now: float) -> Table:
    """Returns the table of a saved game, with nobody at it yet."""
    if match.between_games:
        return Table(replace(match, between_games=False))
    table = Table(
        match, started=True, deserted=True, moved_at=now, host_left_at=now, prompt_open=bool(match.deadline)
    ).copy()
    table.turned_at, table.held_until = now, now + races.RESTART_SECONDS
    table.match.deadline = match.deadline and min(match.deadline, now + match.time_limit())
    return table


def apply(
    table: Table, sender: MemberId, command: Command | Report, now: float, rng: Random
) -> tuple[Table, list[Effect]]:
    """Leaves the given table as it was."""
    change = Change(table, now, rng)
    try:
        if isinstance(command, Report):
            _take_report(change, command)
        else:
            _obey(change, sender, command)
    except Refusal as refusal:
        joining = isinstance(command, commands.Join)
        return table, [Send(sender, Closed(str(refusal), failed=True) if joining else Refused(str(refusal)))]
    turns.advance(change)
    change.show()
    after = change.table
    kept = _to_keep(after)
    return after, [Save(kept), *change.effects] if kept and kept != _to_keep(table) else change.effects


def _to_keep(table: Table) -> Match | None:
    """Between games it is the code, the tally and the computers, for whoever comes back after a restart."""
    match, state = table.match, table.match.state
    if table.started or not (match.code and table.members):
        return match if table.started else None
    computers = [seat for seat in state.seats if seat.level]
    state = new_game(state.rule_set, state.options, computers)
    return replace(match, state=state, owners=("",) * len(computers), between_games=True)


def _obey(change: Change, sender: MemberId, command: Command) -> None:
    table, match = change.table, change.table.match
    match command:
        case commands.Shown(serial):
            table.seen |= {sender: serial} if sender in table.members else {}
        case commands.Join():
            seating.join(change, sender, command)
        case commands.Leave(on_purpose):
            seating.leave(change, sender, on_purpose)
        case commands.Complain() if sender in table.everyone:
            _report(change, sender)
        case commands.Say() if sender not in table.members:
            raise Refusal("Watchers cannot chat: they might give the answer away.")
        case _ if sender not in table.members:
            raise Refusal("You have no seat at this table.")
        case commands.Play(serial, move):
            _require_game(table)
            if match.paused:
                raise Refusal("The host has paused the game.")
            _play(change, sender, serial, move)
        case commands.HostOrder():
            _require_game(table)
            if match.host != table.members[sender].identity:
                raise Refusal("Only the host can do that.")
            _obey_host(change, command)
        case commands.Eject(name):
            seating.eject(change, sender, name)
        case commands.ComeBack():
            seating.come_back(change, sender)
        case commands.Say(text):
            _say(change, sender, text)
        case commands.SwitchChat():
            if sender != table.leader:
                raise Refusal("That is for whoever leads the table.")
            match.chat = not match.chat
            change.tell(News("Chat is on." if table.chatting else "Chat is off."))
        case _:
            seating.arrange(change, sender, command)


def _play(change: Change, sender: MemberId, serial: int, move: moves.SeatMove) -> None:
    table, state = change.table, change.table.match.state
    racing = isinstance(move, moves.Buzz | moves.Answer) and isinstance(state.this_round, TossUp | PartyRound)
    if racing and (serial < table.puzzle_serial or state.phase == "deal"):
        raise Refusal("Too late: that puzzle is over.")
    if racing and not state.is_race and move.seat != state.turn:
        raise Refusal(f"{state.player.name} buzzed first.")
    if not racing:
        _require_current(table, serial)
    if move.seat not in table.match.seats_of(table.members[sender].identity) or move.seat in table.stood_in:
        raise Refusal(f"It is {state.player.name}'s turn.")
    if state.rules.is_party and isinstance(move, moves.Answer):
        races.make_privately(change, move, sender)
    else:
        change.make(move)


def _require_game(table: Table) -> None:
    if not table.started or (table.match.state.phase == "over" and not table.before_wrong_answer):
        raise Refusal("No game is going on.")


def _require_current(table: Table, serial: int) -> None:
    if serial != table.serial:
        raise Refusal("Too late: the game has moved on.")


def _obey_host(change: Change, order: commands.HostOrder) -> None:
    table, match, state = change.table, change.table.match, change.table.match.state
    match order:
        case commands.Accept(name) if state.rules.is_party:
            seats = [seat for seat, _, _ in state.guesses if not name or state.seats[seat].name == name]
            if not seats:
                raise Refusal("There is no such wrong answer to accept.")
            table.barred_until = {seat: until for seat, until in table.barred_until.items() if seat != seats[-1]}
            races.make_privately(change, moves.Accept(seats[-1]), table.find(match.owners[seats[-1]]))
        case commands.End() if state.rules.is_party:
            match.paused = False
            change.make(moves.End())
        case commands.Accept():
            if not (before := table.before_wrong_answer):
                raise Refusal("There is no wrong answer to accept.")
            change.commit(*step(before, moves.Answer(before.turn, before.text), change.rng))
            change.tell(News(f"The host accepts {before.player.name}'s answer."))
        case commands.Skip() if state.phase == "over":
            table.before_wrong_answer = None
        case _ if state.phase == "over":
            raise Refusal("The game is over: accept the last answer, or skip.")
        case commands.Pause():
            seating.set_paused(change, not match.paused)
        case commands.Skip(serial):
            if not (state.is_race and serial >= table.puzzle_serial):
                _require_current(table, serial)
            change.make(moves.Skip())
        case commands.Undo():
            if not table.history:
                raise Refusal("There is nothing to undo in this puzzle.")
            earlier, table.history, table.before_wrong_answer = table.history[-1], table.history[:-1], None
            change.commit(earlier, [], undoable=False)
            change.tell(News("The host has undone the last move."))
        case commands.Correct(seat, total) if 0 <= seat < len(state.seats):
            if table.before_wrong_answer:
                table.before_wrong_answer = step(table.before_wrong_answer, moves.SetTotal(seat, total), change.rng)[0]
            change.make(moves.SetTotal(seat, total))
        case commands.SetPuzzle(puzzle) if state.phase == "deal" and match.host_mode == "types" and not table.awaiting:
            change.request(effects.NeedPuzzle(match, puzzle))
        case _:
            raise Refusal("That cannot be done now.")


def _say(change: Change, sender: MemberId, text: str) -> None:
    table, member = change.table, change.table.members[sender]
    due = max(table.chat_due.get(member.identity, 0), change.now)
    if not table.chatting:
        raise Refusal("Chat is off at this table.")
    if table.match.state.rules.is_party and table.match.state.is_race:
        raise Refusal("Chat waits until the puzzle is over, so that nobody gives it away.")
    if len(text) > LONGEST_CHAT:
        raise Refusal(f"A line of chat is {LONGEST_CHAT} characters at most.")
    if due > change.now + _CHAT_SECONDS * (_CHAT_BURST - 1):
        raise Refusal("Slow down: that is too much chat.")
    if text := narrowed(text)[: 2 * LONGEST_CHAT]:
        recent = {identity: when for identity, when in table.chat_due.items() if when > change.now}
        table.chat_due = recent | {member.identity: due + _CHAT_SECONDS}
        table.recent_chat = (*table.recent_chat, f"{_described(member)}: {text}")[-_CHAT_REPORTED:]
        change.tell(Said(member.name, text))


def _report(change: Change, sender: MemberId) -> None:
    """Each line of chat is logged once at most, so that reporting cannot fill the log."""
    table = change.table
    if table.recent_chat or change.now > table.reported_at + _REPORT_SECONDS:
        here = ", ".join(map(_described, (table.members | table.waiting).values()))
        heading = f"reported by {_described(table.everyone[sender])}; at it: {here}"
        change.effects.append(
            effects.Log(tuple(f"table {table.match.code} {line}" for line in (heading, *table.recent_chat)))
        )
        table.recent_chat, table.reported_at = (), change.now
    change.send(sender, News("The table is reported: its recent chat is in the sysop's log."))


def _described(member: Member) -> str:
    return f"{member.name} ({f'a guest from {member.origin}' if is_guest(member.identity) else member.identity})"


def _take_report(change: Change, report: Report) -> None:
    table, match = change.table, change.table.match
    match report:
        case effects.Tick():
            return
        case effects.ChatAllowed(allowed):
            table.chat_allowed = allowed
            return
        case effects.Failed(reason):
            change.dismiss_everyone(Closed(reason, failed=True))
        case effects.PuzzleReady() if match.state.phase == "deal":  # else the host has ended the party meanwhile
            table.awaiting = False
            _deal(change, report)
        case effects.MoveReady(serial, move) if not isinstance(move, moves.SeatMove):
            if serial == table.serial:
                change.make(move)
        case effects.MoveReady(serial, moves.SeatMove() as move):
            person = not match.state.seats[move.seat].level
            # Meanwhile the host may have stepped in, or the person come back.
            if serial == table.serial and (not person or move.seat in table.stood_in):
                state, happened = step(match.state, move, change.rng)
                before, after = match.state.seats[move.seat], state.seats[move.seat]
                if person and (after.money > before.money or after.solved > before.solved):
                    match.helped_this_round |= {move.seat}
                change.commit(state, happened)
        case effects.ResultsReady() if match.code and table.members:
            seating.gather_again(change, report)
        case effects.ResultsReady(results):
            table.started = False
            change.dismiss_everyone(Closed(results=results))
    table.awaiting = False


def _deal(change: Change, ready: effects.PuzzleReady) -> None:
    table, match = change.table, change.table.match
    seating.seat_those_waiting(change)
    match.from_host, match.played = ready.from_host, (*match.played, ready.deal.puzzle.text)
    match.language = ready.language
    match.logic_dropped |= ready.logic_dropped
    table.barred_until = {}
    change.make(ready.deal)
    match.prizes_seen += (match.state.prize.name,) if match.state.prize else ()
    for notice in ready.notices:
        if notice not in table.notices or notice.startswith("LOGIC"):  # DISPLAY reports on each puzzle
            table.notices += (notice,)
            change.notify(notice)
