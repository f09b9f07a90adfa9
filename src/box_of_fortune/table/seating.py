"""Who is at a table and in which seat: coming, going, arranging a game, and staying on for the next."""

from collections.abc import Iterable

from msgspec.structs import replace

from ..errors import Refusal
from ..game import moves
from ..game.engine import step
from ..game.pieces import TEAMS, Seat, smallest_team
from ..game.rules import RULE_SETS
from ..game.state import new_game
from ..game.view import view_of
from . import commands, names, races
from .change import Change
from .effects import ResultsReady
from .messages import Closed, News
from .state import Member, MemberId
from .view import Recap, Standing

MOST_WATCHERS = 500
_MOST_REMEMBERED = 20

_Seated = tuple[Seat, str]  # with its owner


def join(change: Change, sender: MemberId, command: commands.Join) -> None:
    """Gives back one's own seats, from a dead line if need be; or else a new one, as soon as there is one."""
    table, match, identity = change.table, change.table.match, command.identity
    party, chosen = match.state.rules.is_party, command.chosen_name and names.typed_name(command.chosen_name, ())
    if not match.seats_of(identity) and (owner := match.guest_named(chosen)) and table.find(owner) is None:
        identity = owner if names.is_guest(identity) else identity
    seats = match.seats_of(identity)
    if identity in match.barred or (names.is_guest(identity) and _barred_name(chosen) in match.barred and not seats):
        raise Refusal("You have been removed from that table.")
    if command.origin in match.barred and not seats and identity != match.opener:
        raise Refusal("A guest at your address was removed from that table, so you need an account to join it.")
    if table.deserted and not (table.started and (seats or match.host == identity) and not command.watching):
        raise Refusal("That table has closed.")
    table.deserted = False
    if command.watching:
        if len(table.watchers) >= MOST_WATCHERS:
            raise Refusal(f"That table has {MOST_WATCHERS} watchers already.")
        table.watchers[sender] = Member(identity, command.name.upper(), origin=command.origin)
        change.show_to(sender)
        return
    table.seen[sender], match.tosstim = table.serial - 1, 0 if party else max(match.tosstim, command.tosstim)
    for group in (table.members, table.waiting):
        if (old := next((n for n, member in group.items() if member.identity == identity), None)) is not None:
            order = [(sender if number == old else number, member) for number, member in group.items()]
            change.dismiss(old, Closed("You have logged in somewhere else, and the game has moved there."))
            group.clear()
            group.update(order)
            come_back(change, sender)
            return
    before = next((member.name for member in table.gone if member.identity == identity), command.name)
    name = match.state.seats[seats[0]].name if seats else names.own_name(chosen or before, set(table.names))
    member = Member(identity, name, command.sysop, command.origin)
    if seats or match.host == identity:
        table.members[sender] = member
        come_back(change, sender)
    elif table.free_seats <= 0:
        raise Refusal(
            f"The table is full: it has {match.state.rules.most_seats} seats. You can watch it: watch {match.code}"
        )
    elif table.started and party and match.state.phase != "over":
        table.members[sender], match.owners = member, (*match.owners, identity)
        races.make_privately(change, moves.Sit(name), sender)
    elif table.started:
        table.waiting[sender] = member
        change.tell(News(f"{name} is waiting for a seat."))
    else:
        _seat_newcomer(change, sender, member)
        if not party and any(each.identity == identity for each in table.gone):
            change.tell(News(f"{name} is back."))


def come_back(change: Change, sender: MemberId) -> None:
    table = change.table
    if (member := table.members.get(sender)) and (mine := table.stood_in & {*table.match.seats_of(member.identity)}):
        table.stood_in -= mine
        change.tell(News(f"{member.name} is back."))


def leave(change: Change, sender: MemberId, on_purpose: bool) -> None:
    """A dropped line has the turn clock's time to come back in; someone who leaves is stood in for at once."""
    table, match = change.table, change.table.match
    member = table.members.get(sender)
    change.forget(sender)
    if not member:
        return
    hosting, table.gone = match.host == member.identity, (member, *table.gone[:_MOST_REMEMBERED])
    if hosting:
        table.host_left_at = change.now
    if not table.members:
        change.dismiss_everyone(Closed("The players have left."))
    elif not table.started and hosting:
        change.dismiss_everyone(Closed("The host has closed the table."))
    else:
        if not table.started:
            _reseat(change, (entry for entry in _seated(change) if entry[1] != member.identity))
        elif match.state.rules.is_party:  # which goes on as if nothing had happened
            table.dropped_at = 0 if on_purpose else change.now
            change.show_only([host] if (host := table.find(match.host)) else [])
        elif on_purpose:
            table.stood_in |= {*match.seats_of(member.identity)}
        if not match.state.rules.is_party:
            change.tell(
                News(f"{member.name} has left the table." if on_purpose else f"{member.name}'s line has dropped.")
            )
        if hosting and on_purpose and match.paused:
            set_paused(change, False)


def eject(change: Change, sender: MemberId, name: str) -> None:
    """In a game, a computer plays their seats until someone else takes them."""
    table, match = change.table, change.table.match
    people = table.ejectable(sender)
    if not (identity := people.get(name.strip().upper())):
        mine = table.members[sender].identity == match.opener
        raise Refusal("Nobody here has that name." if mine else "Only the table's opener can remove someone.")
    match.barred |= {identity, _barred_name(name.strip().upper())}
    for number, member in table.everyone.items():
        if member.identity == identity:
            # An address that other guests here share is a class's or a family's, and says nothing of who this is.
            shared = sum(other.origin == member.origin for other in table.everyone.values()) > 1
            match.barred |= {member.origin} if member.origin and not shared else set()
            change.dismiss(number, Closed("The table's opener has removed you."))
    if table.started:
        table.stood_in |= set() if match.state.rules.is_party else {*match.seats_of(identity)}
        for seat in match.seats_of(identity) if match.state.phase != "over" else ():
            vacated = moves.Vacate(seat, names.own_name("removed", table.names))
            match.state = step(match.state, vacated, change.rng)[0]
        match.owners = tuple("" if owner == identity else owner for owner in match.owners)
    else:
        _reseat(change, (entry for entry in _seated(change) if entry[1] != identity))
    change.tell(News(f"{name.strip().upper()} has been removed from the table."))


def _barred_name(name: str) -> str:
    return f"name:{name}"


def set_paused(change: Change, paused: bool) -> None:
    change.table.match.paused = paused
    change.commit(change.table.match.state, [])
    change.tell(News("The host has paused the game." if paused else "The game goes on."))


def arrange(change: Change, sender: MemberId, command: commands.Command) -> None:
    """Obeys a command that belongs between games."""
    table, match = change.table, change.table.match
    member, seated = table.members[sender], _seated(change)
    if table.started:
        raise Refusal("The game has started.")
    if isinstance(command, commands.AddComputer | commands.SetRules | commands.Start) and sender != table.leader:
        raise Refusal("That is for whoever leads the table.")
    rules = match.state.rules
    if isinstance(command, commands.AddPlayer | commands.AddComputer | commands.SetRules) and rules.is_party:
        raise Refusal("A party is for people, each at their own terminal.")
    if isinstance(command, commands.AddPlayer | commands.AddComputer) and len(seated) >= rules.most_seats:
        raise Refusal(f"The table is full: it has {rules.most_seats} seats.")
    mine = match.seats_of(member.identity)
    match command:
        case commands.AddPlayer(name) if mine:  # a host sees the answers, so cannot play
            _reseat(change, [*seated, (Seat(names.typed_name(name, table.names)), member.identity)])
        case commands.AddComputer(level):
            _reseat(change, [*seated, (names.computer(level, table.names, change.rng), "")])
        case commands.RemoveSeat(name) if gone := [n for n in table.removable(sender) if seated[n][0].name == name]:
            _reseat(change, seated[: gone[0]] + seated[gone[0] + 1 :])
        case commands.Rename(text) if mine:
            name = names.typed_name(text, [taken for taken in table.names if taken != member.name])
            match.tally = {name if old == member.name else old: each for old, each in match.tally.items()}
            table.members[sender], seated[mine[0]] = (
                replace(member, name=name),
                (replace(seated[mine[0]][0], name=name), member.identity),
            )
            _reseat(change, seated)
        case commands.SwitchTeam() if mine and (teams := match.state.options.teams):
            seat = seated[mine[0]][0]
            seated[mine[0]] = replace(seat, team=TEAMS[(TEAMS.index(seat.team) + 1) % teams]), member.identity
            _reseat(change, seated)
        case commands.SetRules(rule_set) if rule_set in RULE_SETS:
            match.state = new_game(rule_set, match.state.options, match.state.seats)
        case commands.Start():
            if not seated:
                raise Refusal("Nobody has a seat yet.")
            table.started = True
            change.commit(match.state, [])
            for notice in table.notices:
                change.notify(notice)
        case _:
            raise Refusal("That cannot be done now.")


def seat_those_waiting(change: Change) -> None:
    """Between rounds, each takes a computer's seat as it stands."""
    table, match = change.table, change.table.match
    if match.state.round >= match.state.rules.length:  # what is left is for those who have earned it
        return
    for (number, member), seat in zip(list(table.waiting.items()), table.open_seats(), strict=False):
        old = match.state.seats[seat]
        table.members[number], table.seen[number] = table.waiting.pop(number), table.serial
        match.owners = (*match.owners[:seat], member.identity, *match.owners[seat + 1 :])
        match.helped |= {seat} if old.total else set()
        table.stood_in -= {seat}
        change.make(moves.TakeOver(seat, member.name))
        change.tell(News(f"{member.name} takes {old.name}'s seat."))


def gather_again(change: Change, report: ResultsReady) -> None:
    """After a game, those who are still here stay on for the next."""
    table, last = change.table, change.table.match
    tally = dict(last.tally)
    for number, seat in enumerate(last.state.seats):
        before = tally.get(seat.name, Standing())
        wins = before.wins + (number in last.state.winners)
        tally[seat.name] = Standing(before.games + 1, wins, before.winnings + seat.total)
    staying = [
        (Seat(seat.name, seat.level, team=seat.team), owner)
        for seat, owner in _seated(change)
        if seat.level or table.find(owner) is not None
    ]
    table.match = replace(report.next_match, code=last.code, public=last.public, chat=last.chat, tally=tally)
    table.match.id = f"{last.code}-{table.match.id}"
    table.match.barred, table.match.tosstim = last.barred, last.tosstim
    table.started, table.stood_in, table.notices, table.serial = False, frozenset(), report.notices, table.serial + 1
    table.recap = Recap(view_of(last.state), report.results.lines, tally)
    if last.host_mode and table.find(last.host) is None:  # the others play on, from the file
        table.match.host, table.match.host_mode = "", ""
    _reseat(change, staying)
    for number in list(table.waiting):
        _seat_newcomer(change, number, table.waiting.pop(number))


def _seated(change: Change) -> list[_Seated]:
    match = change.table.match
    return list(zip(match.state.seats, match.owners, strict=True))


def _reseat(change: Change, seated: Iterable[_Seated]) -> None:
    match, seated = change.table.match, list(seated)
    match.state = new_game(match.state.rule_set, match.state.options, (seat for seat, _ in seated))
    match.owners = tuple(owner for _, owner in seated)


def _seat_newcomer(change: Change, number: MemberId, member: Member) -> None:
    """At a full table, a computer makes room."""
    seated = _seated(change)
    state = change.table.match.state
    if len(seated) >= state.rules.most_seats:
        del seated[change.table.open_seats()[0]]
    change.table.members[number] = member
    _reseat(
        change, [*seated, (Seat(member.name, team=smallest_team(state.seats, state.options.teams)), member.identity)]
    )
