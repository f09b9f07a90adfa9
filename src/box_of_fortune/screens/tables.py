"""Playing with others: the lobby, the room where a table gathers, and watching."""

import asyncio
from collections.abc import Callable
from dataclasses import replace

from ..errors import Refusal
from ..game.rules import MOST_SEATS
from ..game.state import Seat
from ..play import seating
from ..play.match import HostMode
from ..play.member import Closed, Member, News, Said
from ..play.table import LONGEST_CHAT, Table
from ..store.puzzle_store import names_in
from ..text import count
from . import games, narration
from .ui import BACK, STALE, Item, Menu, Question
from .visit import Visit

_MOST_LISTED = 100
_ROLES: dict[HostMode, str] = {
    "": "play",
    "types": "host, typing the puzzles",
    "file": "host, with a file of yours in order",
}


async def lobby(visit: Visit) -> list[str]:
    while True:
        tables = visit.lobby.public_tables()
        items = [
            Item("open", "Open a table", "o", "Public, or private by its code. You can play or be the host."),
            Item("join", "Join by code", "j"),
            Item("watch", "Watch by code", "w"),
            Item("refresh", "Look again", "l"),
            *(Item(table.match.code, _describe(table)) for table in tables[:_MOST_LISTED]),
        ]
        above = (
            f"{count(len(tables), 'public table')}."
            if tables
            else "No public table is open. Open one: computers can fill the seats."
        )
        match await visit.choose(Menu("Tables", items, [above])):
            case "open":
                return await set_up(visit)
            case "join" | "watch" as wish:
                if code := await visit.ask(Question("code", "The table's code:", 10)):
                    return await (join if wish == "join" else watch)(visit, code)
            case "refresh":
                pass
            case code if code != BACK:
                table = visit.lobby.find(code)
                outsider = table.started and visit.account.name not in table.match.accounts
                return await (watch if outsider else join)(visit, code)
            case _:
                return []


def _describe(table: Table) -> str:
    state = table.match.state
    doing = (
        f"round {max(state.round, 1)}: watch"
        if table.started
        else f"{count(MOST_SEATS - len(state.seats), 'seat')} free"
    )
    return f"{table.match.code}  {state.rule_set:<8} {doing:<14} {', '.join(table.names)[:34]}"


async def set_up(visit: Visit) -> list[str]:
    rules, public, roles = visit.settings.rule_set, True, list(_ROLES)
    while True:
        items = [
            Item("open", "Open the table", "o"),
            games.rules_item(rules),
            Item("listing", "Public: listed in the lobby" if public else "Private: only by its code", "p"),
            Item(
                "role",
                f"You: {_ROLES[roles[0]]}",
                "y",
                "A host sees the answers, and can pause, skip, accept, undo and correct.",
            ),
        ]
        match await visit.choose(Menu("Open a table", items)):
            case "open":
                data = await _ask_file(visit) if roles[0] == "file" else None
                if data != BACK:
                    return await open_table(visit, rules, public, roles[0], data)
            case "rules":
                rules = games.next_rules(rules)
            case "listing":
                public = not public
            case "role":
                roles.append(roles.pop(0))
            case _:
                return []


async def _ask_file(visit: Visit) -> str:
    folder = visit.account.folder
    if not (names := await asyncio.to_thread(names_in, folder) if folder else []):
        visit.ui.tell("You have no puzzle file of your own. Make one in the puzzle editor, or import a list.")
        return BACK
    return await visit.choose(Menu("Which file?", [Item(name, name) for name in names]))


async def open_table(
    visit: Visit, rules: str | None, public: bool, host_mode: HostMode, data: str | None = None
) -> list[str]:
    await visit.read_settings()
    settings = replace(visit.settings, data=data) if data else visit.settings
    member = games.new_member(visit)
    table = await visit.lobby.open(member, settings, rules or settings.rule_set, host_mode)
    visit.lobby.share(table, public)
    if not host_mode:
        table.add_seat(Seat(member.name), member)
    with games.seated(visit, table, member):
        return await _gather(visit, table, member)


async def join(visit: Visit, code: str) -> list[str]:
    return await _come_to(visit, code, Table.join)


async def watch(visit: Visit, code: str) -> list[str]:
    return await _come_to(visit, code, Table.watch)


async def _come_to(visit: Visit, code: str, enter: Callable[[Table, Member], None]) -> list[str]:
    await visit.read_settings()
    table, member = visit.lobby.find(code), games.new_member(visit)
    enter(table, member)
    with games.seated(visit, table, member):
        return await _gather(visit, table, member)


async def _gather(visit: Visit, table: Table, member: Member) -> list[str]:
    heard: list[str] = []
    while not table.started:
        while member.inbox:
            match member.inbox.popleft():
                case Closed(lines):
                    return list(lines)
                case Said(name, text):
                    heard.append(f"{name}: {text}")
                case News(text):
                    heard.append(text)
        del heard[:-2]
        choice = await visit.choose(_room(table, member, heard, visit.lobby.port))
        if choice in (BACK, "leave"):
            return []
        try:
            if choice != STALE:
                await _arrange(visit, table, member, choice)
        except Refusal as refusal:
            visit.ui.tell(str(refusal))
    return await games.sit(visit, table, member)


def _spare_seats(table: Table, member: Member) -> list[int]:
    return [number for number, seat in enumerate(table.seats) if seat.level or number in member.seats[1:]]


def _room(table: Table, member: Member, heard: list[str], port: int) -> Menu:
    match, leader = table.match, table.leader

    def company() -> tuple[object, ...]:
        return table.started, table.leader, [seat.name for seat in table.seats]

    leading, room, then = member is leader, len(table.seats) < MOST_SEATS, company()
    spare = [table.seats[number] for number in _spare_seats(table, member)]
    items = [
        *([Item("start", "Start the game", "s")] if leading else []),
        *([Item("computer", "Add a computer", "c")] if leading and room else []),
        *([Item("name", "Change my name", "n")] if member.seats else []),
        *([Item("player", "Add a player at this keyboard", "p")] if member.seats and room else []),
        *[Item("remove", f"Take {seat.name} away", "x") for seat in spare[-1:] if leading],
        *([Item("say", "Say something", "t")] if table.chatting and not member.watching else []),
        *([Item("chat", f"Turn chat {'off' if match.chat else 'on'}", "o")] if leading and table.chat_allowed else []),
        Item("leave", "Leave the table", "l"),
    ]
    seats = [f"{seat.name} ({seat.level})" if seat.level else seat.name for seat in table.seats]
    above = [
        f"A {'public' if match.public else 'private'} table, with the {match.state.rule_set} rules.",
        f"Others join under Tables, or: ssh -t -p {port} NAME@HOST join {match.code}",
        f"Seated: {narration.listed(seats) or 'nobody yet'}.",
        "Start when everyone is here." if leading else f"{leader.name if leader else 'Nobody'} will start the game.",
        *table.notices[:1],
        *heard,
    ]
    return Menu(f"Table {match.code}", items, above, stale=lambda: bool(member.inbox) or company() != then)


async def _arrange(visit: Visit, table: Table, member: Member, choice: str) -> None:
    match choice:
        case "start":
            visit.lobby.start(table)
        case "computer":
            if level := await games.ask_level(visit):
                table.add_seat(seating.computer(level, table.names), None)
        case "player":
            if name := await games.ask_name(visit, table.names):
                table.add_seat(Seat(seating.typed_name(name, table.names)), member)
        case "name":
            if name := await games.ask_name(visit, table.names):
                table.rename(member, name)
        case "remove":
            table.remove_seat(_spare_seats(table, member)[-1])
        case "say":
            table.say(member, await visit.ask(Question("say", "What do you want to say?", LONGEST_CHAT)) or "")
        case "chat":
            table.switch_chat()
