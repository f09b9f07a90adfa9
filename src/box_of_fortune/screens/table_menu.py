"""The small menus of a table: dealing with a troll, between games and in one, and a party's host's."""

from ..table import commands
from ..table.view import Power, TableView
from .ui import BACK, Item, Menu
from .visit import Visit

WORDS = ("kick", "report", "chat")


def items(table: TableView) -> list[Item]:
    offered = {
        Item("chat", f"Turn chat {'off' if table.chat else 'on'}", "o"): Power.LEAD in table.powers,
        Item("kick", "Remove a person", "k", "They cannot come back to this table."): bool(table.ejectable),
        Item("report", "Report this table", "!", "Its recent chat goes to the sysop."): True,
    }
    return [item for item in offered if offered[item]]


async def command_for(visit: Visit, choice: str, table: TableView) -> commands.Command | None:
    if choice != "kick":
        return {"chat": commands.SwitchChat(), "report": commands.Complain()}.get(choice)
    name = await visit.choose(Menu("Remove whom?", [Item(name, name) for name in table.ejectable]))
    return None if name == BACK else commands.Eject(name)


async def during_game(visit: Visit, table: TableView) -> commands.Command | None:
    menu = Menu(f"Table {table.code}", [Item(BACK, "Back to the game", "b"), *items(table)])
    return await command_for(visit, await visit.choose(menu), table)


async def party_order(visit: Visit, word: str, table: TableView) -> commands.Command | None:
    if word == "end":
        items = [Item(BACK, "No, play on", "n"), Item("yes", "Yes: end it, and keep the results so far", "y")]
        return commands.End() if await visit.choose(Menu("End the party now?", items)) == "yes" else None
    items = [Item(BACK, "Nobody's", "n"), *(Item(name, f"{name}: {text}") for name, text in reversed(table.guesses))]
    name = await visit.choose(Menu("Accept whose answer?", items))
    return None if name == BACK else commands.Accept(name)


def way_in(visit: Visit, table: TableView) -> str:
    """Returns the command that joins this table. A party's guests need no key or password."""
    guests = table.game.rules.is_party and visit.lobby.guests
    return f"ssh -t {visit.lobby.address.replace('NAME', 'guest' if guests else 'NAME')} join {table.code}"
