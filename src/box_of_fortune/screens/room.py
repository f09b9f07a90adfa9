"""A shared table between games: who is here, how the last game went, and what may be arranged."""

from ..game.rules import MOST_SEATS
from ..game.view import View
from ..table import commands
from ..table.messages import Refused, Said, Update
from ..table.view import Power, Recap, TableView
from ..text import dollars
from . import narration, results, seating_menu, table_menu
from .client import Leaving, Remark, TableClient
from .ui import BACK, STALE, Item, Menu, Question
from .visit import Visit

_LINES_HEARD = 2


class Room:
    """The face of a table that has no game going on. It is a menu, so it serves plain mode too."""

    def __init__(self, visit: Visit, client: TableClient) -> None:
        self._visit, self._client = visit, client
        self._heard: list[str] = []

    async def show(self, update: Update) -> None:
        self._client.shown(update)

    def hear(self, remark: Remark) -> None:
        if isinstance(remark, Refused):
            self._visit.ui.tell(remark.reason)
        else:
            self._heard.append(f"{remark.name}: {remark.text}" if isinstance(remark, Said) else remark.text)

    async def take_input(self) -> None:
        visit, table, game = self._visit, self._client.table, self._client.game
        del self._heard[:-_LINES_HEARD]
        choice = await visit.choose(self._menu(table))
        command: commands.Command | None
        match choice:
            case "start":
                command = commands.Start()
            case "team":
                command = commands.SwitchTeam()
            case "results" if table.recap and not visit.account.folder:
                await visit.show("Results", narration.recap(table.recap.game))
                command = None
            case "results":
                await results.show(visit)
                command = None
            case "name":
                name = await seating_menu.ask_name(visit, game.seats)
                command = commands.Rename(name) if name else None
            case "say":
                text = await visit.ask(
                    Question("say", "What do you want to say?", commands.LONGEST_CHAT, self._has_started)
                )
                command = commands.Say(text) if text else None
            case _ if choice in table_menu.WORDS:
                command = await table_menu.command_for(visit, choice, table)
            case _ if choice in (BACK, "leave"):
                raise Leaving
            case _ if choice == STALE:
                command = None
            case _:
                command = await seating_menu.command_for(visit, choice, game.rule_set, game.seats, table.removable)
        if command:
            self._client.send(command)

    def _has_started(self) -> bool:
        return any(isinstance(message, Update) and message.view.started for message in self._client.connection.inbox)

    def _menu(self, table: TableView) -> Menu:
        leading, game, recap = Power.LEAD in table.powers, table.game, table.recap
        party = game.rules.is_party
        room, inbox = Power.ADD_SEAT in table.powers, self._client.connection.inbox
        items = [
            *([Item("start", "Start the next game" if recap else "Start the game", "s")] if leading else []),
            # Someone who is only waiting has this first, so that a stray Enter does not take them away.
            *([Item("say", "Say something", "t")] if Power.CHAT in table.powers else []),
            *(
                [Item("results", "Results: who solved which", "w")]
                if recap and (self._visit.account.folder or not party)
                else []
            ),
            *(
                []
                if party
                else seating_menu.items(self._visit, game.rule_set, table.removable, leading, room, bool(table.seats))
            ),
            *(
                [Item("team", f"Change my team: {game.seats[table.seats[0]].team}", "m")]
                if game.teams and table.seats
                else []
            ),
            *([Item("name", "Change my name", "n")] if table.seats else []),
            *table_menu.items(self._visit, table),
            Item("leave", "Leave the table", "l"),
        ]
        ticket = f" {table_menu.about_ticket(table)}" * self._client.shows_ticket(self._visit.console)
        link, command = table_menu.link_to(self._visit, table), table_menu.ssh_command(self._visit, table)
        above = [
            *(_recap(table, recap, self._visit.console.width) if recap else ()),
            *([] if recap else [f"A {'public' if table.public else 'private'} table, with the {game.rule_set} rules."]),
            *(
                ["Others join by either of these:", link, command]
                if link
                else [f"Others join under Tables, or: {command}"]
            ),
            seating_menu.seated(game.seats),
            *(_teams(game) if not recap else ()),
            ("Start when everyone is here." if leading else f"{table.leader} will start the game.") + ticket,
            *table.notices[:1],
        ]
        played = max(standing.games for standing in recap.tally.values()) if recap else 0
        title = f"Table {table.code}" + (f", after game {played}" if played else "")
        return Menu(
            title,
            items,
            above,
            lambda: bool(inbox),
            on_typing="say",
            news=[*self._heard],
            banner=table.code * (not recap),
            link=link * (not recap and (leading or not self._visit.console.touch)),
        )


def _teams(game: View) -> list[str]:
    members = {team: [seat.name for seat in game.seats if seat.team == team] for team, _ in game.teams}
    return [f"{team} ({len(names)}): {narration.some_of(names, 4)}" for team, names in members.items()]


def _recap(table: TableView, recap: Recap, width: int) -> list[str]:
    game, wide = recap.game, width > 60
    lines = [narration.outcome(game), f"{'FINAL SCORES':<25}{'  SOLVED' * wide}{'WINS':>10}" + "    ALL GAMES" * wide]
    lines[1:1] = [narration.team_line(game)] * bool(game.teams)
    own = [table.game.seats[number].name for number in table.seats]
    ranked = narration.by_total(game)
    shown = [each for place, each in enumerate(ranked) if place < MOST_SEATS or each[1].name in own]
    for number, seat in shown:
        tally = recap.tally[seat.name]
        so_far = f"{tally.wins} of {tally.games}"
        solved, winnings = f"{seat.solved:>8}" * wide, f"{dollars(tally.winnings):>13}" * wide
        lines.append(f"{narration.standing(game, number)}{solved}{so_far:>10}{winnings}")
    more = len(ranked) - len(shown)
    lines += [f"  and {more} more"] * (more > 0)
    others = [seat.name for seat in game.seats if seat.name not in own]
    return [*lines, *(line for line in recap.lines if not any(line.startswith(f"{name} is") for name in others)), ""]
