"""The small menus of a table: inviting people, dealing with a troll, and a party's host's."""

from ..table import commands
from ..table.view import Power, TableView
from .ui import BACK, Item, Menu
from .visit import Visit

WORDS = ("invite", "kick", "report", "chat")


def items(visit: Visit, table: TableView) -> list[Item]:
    offered = {
        Item("invite", "Show the QR code", "i"): bool(visit.lobby.link),
        Item("chat", f"Turn chat {'off' if table.chat else 'on'}", "o"): Power.LEAD in table.powers,
        Item("kick", "Remove a person", "k", "They cannot come back to this table."): bool(table.ejectable),
        Item("report", "Report this table", "!", "Its recent chat goes to the sysop."): True,
    }
    return [item for item in offered if offered[item]]


async def command_for(visit: Visit, choice: str, table: TableView) -> commands.Command | None:
    if choice == "invite":
        link = link_to(visit, table)
        await visit.choose(Menu(f"Join table {table.code}", [Item(BACK, "Back", "b")], [link], link=link))
    if choice != "kick":
        return {"chat": commands.SwitchChat(), "report": commands.Complain()}.get(choice)
    name = await visit.choose(Menu("Remove whom?", [Item(name, name) for name in table.ejectable]))
    return None if name == BACK else commands.Eject(name)


async def during_game(visit: Visit, table: TableView) -> commands.Command | None:
    above = [about_ticket(table)] if table.ticket and not visit.console.page else []
    menu = Menu(f"Table {table.code}", [Item(BACK, "Back to the game", "b"), *items(visit, table)], above)
    return await command_for(visit, await visit.choose(menu), table)


async def party_order(visit: Visit, word: str, table: TableView) -> commands.Command | None:
    if word == "end":
        items = [Item(BACK, "No, play on", "n"), Item("yes", "Yes: end it, and keep the results so far", "y")]
        return commands.End() if await visit.choose(Menu("End the party now?", items)) == "yes" else None
    items = [Item(BACK, "Nobody's", "n"), *(Item(name, f"{name}: {text}") for name, text in reversed(table.guesses))]
    name = await visit.choose(Menu("Accept whose answer?", items))
    return None if name == BACK else commands.Accept(name)


def link_to(visit: Visit, table: TableView) -> str:
    return visit.lobby.link and f"{visit.lobby.link}/join/{table.code}"


def ssh_command(visit: Visit, table: TableView) -> str:
    """A party's guests need no key or password."""
    guests = table.game.rules.is_party and visit.lobby.guests
    return f"ssh -t {visit.lobby.address.replace('NAME', 'guest' if guests else 'NAME')} join {table.code}"


def about_ticket(table: TableView) -> str:
    return f"If your line drops, your code is {table.own_code}."
