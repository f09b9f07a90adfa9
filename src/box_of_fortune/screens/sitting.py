"""Sitting at a table: the one loop that reads its messages, and hands them to whichever face is showing."""

import time
from typing import NamedTuple

from ..errors import Refusal
from ..play.connection import Connection
from ..store import files
from ..table.commands import Command, Leave
from ..table.messages import Closed, Notice, Results, Said, Update
from ..table.view import Editable, Power, TableView
from . import editing, table_menu
from .client import Face, Leaving, TableClient
from .full.game import FullGame
from .full.ui import FullUi
from .plain.game import PlainGame
from .plain.ui import PlainUi
from .room import Room
from .ui import WantsPlain
from .visit import Visit


class Parting(NamedTuple):
    """How a sitting ended."""

    table: TableView  # as last seen
    told: str = ""
    results: Results | None = None  # if it was a game at one terminal, played to its end


async def sit(visit: Visit, connection: Connection) -> Parting:
    """However it ends, the member leaves the table."""
    try:
        await connection.settle()
        client = TableClient(connection, _first_view(connection))
        for problem in reversed(visit.resolved.problems[:10]):
            connection.inbox.insert(0, Notice(problem))
            files.log.warning("%s", problem)
        _keep_seat(visit, client.table)
        try:
            closed = await _attend(visit, client)
        except Leaving:
            _keep_seat(visit, None)
            connection.send(Leave(on_purpose=True))
            await connection.settle()
            return Parting(client.table, _about_saving(visit, client))
        _keep_seat(visit, None)
        if closed.failed:
            raise Refusal(closed.reason)
        return Parting(client.table, closed.reason, closed.results)
    finally:
        visit.doing = "menu"
        connection.send(Leave(on_purpose=False))


def _keep_seat(visit: Visit, table: TableView | None) -> None:
    """A browser keeps the code for a reload. It is not taken back when the server stops, since the game is saved."""
    if not (page := visit.console.page):
        return
    if not table or not table.code or table.watching:
        page.keep_seat("")
        return
    by_name = table.game.rules.is_party and table.ticket and Power.HOST not in table.powers  # as over SSH
    page.keep_seat(table.own_code, f"{table.code}/{visit.account.nickname}" if by_name else "")


def _first_view(connection: Connection) -> TableView:
    """Views from before a game at one terminal had started are left out: nobody needs to see it being set up."""
    if isinstance(first := connection.inbox[0], Closed):
        raise Refusal(first.reason)
    updates = [message for message in connection.inbox if isinstance(message, Update)]
    while not updates[0].view.code and not updates[0].view.started:
        connection.inbox.remove(updates.pop(0))
    return updates[0].view


async def _attend(visit: Visit, client: TableClient) -> Closed:
    connection, face = client.connection, _face(visit, client, client.table)
    while True:
        if connection.inbox:
            await visit.lobby.turnstile.wait()
        message = connection.inbox.pop(0) if connection.inbox else None
        try:
            game_ended = isinstance(message, Closed) or (isinstance(message, Update) and not message.view.started)
            if game_ended and isinstance(face, FullGame) and isinstance(ui := visit.ui, FullUi):
                await ui.let_typing_end()
            if isinstance(message, Update):
                table = message.view
                if (table.started, table.game_id) != (client.table.started, client.table.game_id):
                    client.shown(message)
                    face = _face(visit, client, table)
                if not table.seats:  # watching or hosting a game that moves is not being idle
                    visit.watched_at = time.monotonic()
                await face.show(message)
            elif isinstance(message, Closed):
                return message
            elif message:
                if isinstance(message, Said):
                    client.heard(message)
                face.hear(message)
            elif connection.busy:  # keys typed meanwhile are for the prompt that comes next
                await connection.wakeup.wait()
            else:
                await face.take_input()
        except WantsPlain:
            visit.plain_only = True
            connection.inbox.insert(0, message if isinstance(message, Update) else Update(client.table))
            face = _face(visit, client, client.table)


def _face(visit: Visit, client: TableClient, table: TableView) -> Face:
    visit.doing = f"at table {table.code}" if table.code else "playing"
    if not table.started:
        return Room(visit, client)
    if isinstance(ui := visit.ui, FullUi):
        return FullGame(ui, client, _Detours(visit), not visit.account.folder)
    assert isinstance(ui, PlainUi)
    return PlainGame(ui, client)


class _Detours(NamedTuple):
    """Lets a game open other screens, which need the whole visit."""

    visit: Visit

    async def mend(self, editable: Editable | None) -> None:
        await editing.mend(self.visit, editable)

    async def table_menu(self, table: TableView) -> Command | None:
        return await table_menu.during_game(self.visit, table)

    async def party_order(self, word: str, table: TableView) -> Command | None:
        return await table_menu.party_order(self.visit, word, table)

    def way_in(self, table: TableView) -> str:
        return table_menu.link_to(self.visit, table) or table_menu.ssh_command(self.visit, table)


def _about_saving(visit: Visit, client: TableClient) -> str:
    table, fault = client.table, client.connection.save_fault
    if table.watching or not table.started or not visit.account.folder or table.game.phase == "over":
        return ""
    if not fault:
        return "Your game is saved."
    return f"Your game could not be written to the disk ({fault}). It can be resumed until the program stops."
