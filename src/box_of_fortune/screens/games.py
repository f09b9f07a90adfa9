"""Games at one terminal: setting one up, resuming one, and the daily puzzle. Each returns what to say afterwards."""

import asyncio

from ..errors import Refusal
from ..game.pieces import Seat
from ..game.rules import MOST_SEATS
from ..play.connection import Connection
from ..table import commands, names
from ..table.messages import DailyResult
from . import daily_pages, narration, seating_menu, sitting
from .ui import BACK, Item, Menu
from .visit import Plan, Visit

QUICK_OPPONENTS = ("easy", "medium")


async def play(visit: Visit, plan: Plan) -> list[str]:
    await visit.read_settings()
    return await sit(visit, await visit.lobby.play(visit.visitor, *plan))


async def resume(visit: Visit, match_id: str | None = None) -> list[str]:
    await visit.read_settings()
    if not (match_id := match_id or next(iter(await visit.lobby.saved_ids(visit.account)), None)):
        raise Refusal("You have no saved game.")
    return await sit(visit, await visit.lobby.resume(visit.visitor, match_id))


async def choose_saved(visit: Visit) -> list[str]:
    items = []
    for number, (match_id, code, day, game) in enumerate(await visit.lobby.saved_games(visit.account), 1):
        players = narration.listed([seat.name for seat in game.seats])
        stage = day or narration.round_title(game).lower()
        label = f"{game.rule_set}, {stage}{code and f', at table {code}'}: {players}"
        items.append(Item(match_id, label, str(number)))
    choice = await visit.choose(Menu("Saved games, newest first", items)) if items else BACK
    return [] if choice == BACK else await resume(visit, choice)


async def play_daily(visit: Visit) -> list[str]:
    await visit.read_settings()
    if connection := await visit.lobby.play_daily(visit.visitor):
        return await sit(visit, connection)
    return await daily_page(visit)


async def daily_page(visit: Visit, result: DailyResult | None = None) -> list[str]:
    arguments = visit.site, visit.account, result, visit.lobby.address, visit.lobby.link, visit.has_emoji
    visit.to_share, lines = await asyncio.to_thread(daily_pages.result_page, *arguments)
    return lines


async def sit(visit: Visit, connection: Connection) -> list[str]:
    table, told, results = await sitting.sit(visit, connection)
    if not results:
        return [told] if told else []
    game = table.game
    visit.score = max((game.seats[number].total for number in table.seats), default=0)
    if results.daily:
        return [*results.lines, *await daily_page(visit, results.daily)]
    people, levels = [seat.name for seat in game.seats if not seat.level], [seat.level for seat in game.seats]
    visit.again = Plan(game.rule_set, people, list(filter(None, levels)), table.host_types)
    return [
        narration.outcome(game),
        "",
        "FINAL SCORES",
        *narration.standings(game),
        "",
        *results.lines,
        "",
        *narration.recap(game),
    ]


async def set_up(visit: Visit) -> list[str]:
    """The new-game menu."""
    rules, hosted, seats = visit.settings.rule_set, False, [Seat(names.own_name(visit.account.called))]
    while True:
        people, removable = [seat.name for seat in seats if not seat.level], [seat.name for seat in seats]
        host = f"Host: {'types the puzzles' if hosted else 'none'}"
        items = [
            *([Item("start", "Start the game", "s")] if people else []),
            *seating_menu.items(visit, rules, removable, leading=True, room=len(seats) < MOST_SEATS, playing=True),
            Item("host", host, "h", "A host does not play, and types each puzzle unseen."),
        ]
        choice = await visit.choose(Menu("New game", items, [seating_menu.seated(seats)]))
        if choice == BACK:
            return []
        if choice == "start":
            return await play(visit, Plan(rules, people, [seat.level for seat in seats if seat.level], hosted))
        if choice == "host":
            hosted = not hosted
            continue
        match await seating_menu.command_for(visit, choice, rules, seats, removable):
            case commands.AddPlayer(name):
                seats.append(Seat(name))
            case commands.AddComputer(level):
                seats.append(Seat(names.own_name("computer", removable), level))
            case commands.RemoveSeat(name):
                del seats[removable.index(name)]
            case commands.SetRules(rule_set):
                rules = rule_set
