"""Dealing with a troll: the items that a table has both between games and in one."""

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
