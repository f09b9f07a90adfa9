"""Working out each member's view. Nothing else leaves a table for a screen, so this is where secrets are kept."""

from collections.abc import Iterable, Iterator
from functools import cache

from msgspec.structs import replace

from ..game.rules import MOST_SEATS
from ..game.view import view_of
from .names import ticket_of
from .state import MemberId, Table
from .view import Ask, Editable, Power, TableView


def views(table: Table, wanted: Iterable[MemberId]) -> Iterator[tuple[MemberId, TableView]]:
    common, leader, seats = _common_view(table), table.leader, dict[str, tuple[int, ...]]()
    for number, owner in enumerate(table.match.owners):
        seats[owner] = (*seats.get(owner, ()), number)
    may_move = set(common.game.to_move) - table.stood_in - table.barred_until.keys()
    for number in wanted:
        if member := table.members.get(number):
            yield number, _members_view(table, number, common, seats.get(member.identity, ()), may_move, leader)
        else:
            yield number, replace(common, waiting=True) if number in table.waiting else common


def _common_view(table: Table) -> TableView:
    match, state = table.match, table.match.state
    present = {member.identity for member in table.members.values()}
    empty = [number for number, seat in enumerate(state.seats) if not (seat.level or match.owners[number] in present)]
    return TableView(
        serial=table.serial,
        game_id=match.id,
        game=view_of(state),
        started=table.started,
        code=match.code,
        public=match.public,
        chat=table.chatting,
        leader="" if table.leader is None else table.members[table.leader].name,
        paused=match.paused,
        host_types=match.host_mode == "types",
        near_miss=state.phase == "over" and table.before_wrong_answer is not None,
        absent=table.stood_in.union(empty) if empty else table.stood_in,
        stood_in=table.stood_in,
        deadline=match.deadline,
        counting=table.prompt_open and match.deadline is not None,
        time_limit=match.time_limit(),
        stand_in_at=table.stand_in_at,
        drag=match.settings.drag,
        setforce=match.settings.setforce,
        aiming=match.settings.aiming,
        notices=table.notices,
        recap=table.recap,
    )


def _members_view(
    table: Table,
    number: MemberId,
    common: TableView,
    seats: tuple[int, ...],
    may_move: set[int],
    leader: MemberId | None,
) -> TableView:
    match, state, member = table.match, table.match.state, table.members[number]
    hosting, party = match.host == member.identity, common.game.rules.is_party
    may_add_seat = not (table.started or party) and len(state.seats) < MOST_SEATS
    gives_orders = hosting and not seats
    owns_file = match.opener == member.identity if match.own_puzzles else member.sysop
    may_edit = match.last_puzzle if owns_file and match.host_mode != "types" else None
    return replace(
        common,
        seats=seats,
        ask=_ask(table, not may_move.isdisjoint(seats), hosting),
        powers=_powers(number == leader, may_add_seat, table.chatting, gives_orders),
        watching=False,
        ticket=ticket_of(member.identity),
        removable=() if table.started else tuple(state.seats[seat].name for seat in table.removable(number)),
        ejectable=tuple(table.ejectable(number)),
        answer=state.text if gives_orders and (match.from_host or party) else "",
        guesses=tuple((state.seats[seat].name, text) for seat, text, _ in state.guesses) if gives_orders else (),
        editable=Editable(may_edit, match.settings.data, match.own_puzzles) if may_edit else None,
    )


@cache
def _powers(lead: bool, add_seat: bool, chat: bool, host: bool) -> frozenset[Power]:
    held = {Power.LEAD: lead, Power.ADD_SEAT: add_seat, Power.CHAT: chat, Power.HOST: host}
    return frozenset(power for power in held if held[power])


def _ask(table: Table, may_move: bool, hosting: bool) -> Ask | None:
    match, state = table.match, table.match.state
    if not table.started or match.paused:
        return None
    if state.phase == "deal":
        return Ask.PUZZLE if hosting and match.host_mode == "types" and not table.awaiting else None
    return Ask(state.phase) if may_move else None
