"""Playing with others: the live list of tables, and opening, joining or watching one."""

import asyncio

from ..errors import Refusal
from ..game.rules import PARTY
from ..play.lobby import Listing
from ..play.matches import USUAL_PARTY, Party
from ..store.puzzle_store import names_in
from ..table.view import HostMode
from ..text import count, shortened
from . import games, seating_menu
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
        listings = visit.lobby.listings()
        with visit.lobby.following_listings(visit.console.wakeup):
            choice = await visit.choose(_list_menu(visit, listings))
        if choice == BACK:
            return []
        if choice == "open":
            return await set_up(visit)
        if choice in ("join", "watch"):
            if code := await visit.ask(Question("code", "The table's code:", 10)):
                return await join(visit, code, watching=choice == "watch")
        elif choice != STALE:
            chosen = next(listing for listing in listings if listing.code == choice)
            return await join(visit, choice, watching=not (chosen.free_seats or visit.account.name in chosen.accounts))


def _list_menu(visit: Visit, listings: list[Listing]) -> Menu:
    items = [
        Item("open", "Open a table", "o", "Public, or private by its code. You can play or be the host."),
        Item("join", "Join by code", "j"),
        Item("watch", "Watch by code", "w"),
        *(Item(listing.code, _describe(listing)) for listing in listings[:_MOST_LISTED]),
    ]
    none = "No public table is open. Open one: computers can fill the seats."
    above = f"{count(len(listings), 'public table')}." if listings else none
    return Menu("Tables", items, [above], stale=lambda: visit.lobby.listings() is not listings)


def vacancy(listing: Listing) -> str:
    empty = listing.most_seats - len(listing.players)
    if not listing.free_seats:
        return "full: watch"
    if listing.round and listing.rule_set == PARTY:
        return "join now"
    if listing.round:
        return "join next round" if listing.free_seats > empty else "join next game"
    return f"{count(empty, 'seat')} free" if empty else "a computer's seat"


def _describe(listing: Listing) -> str:
    stage = f"round {listing.round}" if listing.round else ""
    players = shortened(", ".join(listing.players), 29)
    return f"{listing.code}  {listing.rule_set:<8} {vacancy(listing):<18}{stage:<9} {players}"


def listing_item(public: bool, key: str) -> Item:
    return Item("listing", "Public: listed in the lobby" if public else "Private: only by its code", key)


async def set_up(visit: Visit) -> list[str]:
    rules, public, roles = visit.settings.rule_set, True, list(_ROLES)
    while True:
        items = [
            Item("open", "Open the table", "o"),
            seating_menu.rules_item(visit, rules),
            listing_item(public, "p"),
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
                rules = seating_menu.other_rules(visit, rules)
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
    visit: Visit,
    rules: str | None,
    public: bool,
    host_mode: HostMode,
    data: str | None = None,
    party: Party = USUAL_PARTY,
) -> list[str]:
    await visit.read_settings()
    return await games.sit(visit, await visit.lobby.open_table(visit.visitor, rules, public, host_mode, data, party))


async def join(visit: Visit, code: str, watching: bool = False, name: str = "") -> list[str]:
    async def ask_name() -> str:
        if not (chosen := await seating_menu.ask_name(visit, (), "Your name:")):
            raise Refusal("A party needs your name.")
        return chosen

    await visit.read_settings()
    name = name or visit.account.nickname
    return await games.sit(visit, await visit.lobby.join(visit.visitor, code, watching, name, ask_name))
