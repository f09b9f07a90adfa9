"""The main menu."""

import asyncio
from functools import partial

from ..errors import Refusal, explain
from ..game.rules import RULE_SETS
from ..play import ranking, saves
from ..text import as_sentence, to_ascii
from . import editing, games, help, score_pages, settings, tables
from .plain.ui import PlainUi
from .ui import BACK, Item, Menu
from .visit import Visit

_RESUME = Item("resume", "Resume your game", "r", "Your saved game, at the prompt where you left it.")
_NO_RESUME = Item("resume", "Resume", "r", "Games are saved at every move. You have none unfinished.")
_OLDER = Item("older", "Other saved games", "o", "Your five latest unfinished games are kept.")
_ITEMS = (
    Item("play", "Play", "p", "A quick game against two computers."),
    Item("new", "New game", "n", "Alone or with friends at this keyboard; choose the rules and the computers."),
    Item("tables", "Tables", "t", "Play with other people here, host a game, or watch one."),
    Item("daily", "Daily puzzle", "d", "The same puzzle and spins for everyone. One try."),
    Item("scores", "High scores", "h", "The best games, and your own statistics."),
    Item("settings", "Settings", "s", "Speed, sound, rules, and how your terminal draws."),
    Item("editor", "Puzzle editor", "e", "Write puzzles of your own."),
    Item("help", "Help", "?", "The rules and the keys."),
    Item("quit", "Quit", "q"),
)


async def main_menu(visit: Visit, rules: str | None = None) -> list[str]:
    account = visit.account
    while True:
        saved = await asyncio.to_thread(saves.ids, account.folder) if account.folder else []
        greeting = f"Welcome, {account.name}!" + (
            "" if account.folder else " Log in with any other name to keep your scores."
        )
        # A saved game comes first, so that Enter resumes it.
        items = [*(_RESUME, _OLDER)[: len(saved)], *_ITEMS] if saved else [_ITEMS[0], _NO_RESUME, *_ITEMS[1:]]
        menu = Menu("BOX OF FORTUNE", items, [*filter(None, [to_ascii(visit.motd)]), greeting], front=True)
        choice = await visit.choose(menu)
        if choice in ("quit", BACK):
            return []
        try:
            told = await _do(visit, choice, rules)
            if len(told) > 1:
                await visit.show("Daily puzzle" if choice == "daily" else "Results", told)
            elif told:
                visit.ui.tell(told[0])
        except (Refusal, OSError) as error:
            visit.ui.tell(as_sentence(explain(error)))


async def _do(visit: Visit, choice: str, rules: str | None) -> list[str]:
    match choice:
        case "play":
            return await games.play(visit, games.Plan(rules, bots=games.QUICK_OPPONENTS))
        case "new":
            return await games.set_up(visit)
        case "resume":
            return await games.resume(visit)
        case "older":
            return await games.choose_saved(visit)
        case "tables":
            return await tables.lobby(visit)
        case "daily":
            return await games.play_daily(visit)
        case "scores":
            await _high_scores(visit, rules or visit.settings.rule_set)
        case "settings":
            await settings.edit(visit, visit.account)
        case "editor":
            await editing.edit(visit)
        case "help":
            await visit.show(
                "Help", help.page(RULE_SETS[rules or visit.settings.rule_set], isinstance(visit.ui, PlainUi))
            )
    return []


async def _high_scores(visit: Visit, rules: str) -> None:
    site, account = visit.site, visit.account
    path = await asyncio.to_thread(score_pages.usual_scores, site, account)
    page = partial(score_pages.scores_page, path, rules, account)
    while True:
        await visit.show("High scores", await asyncio.to_thread(page))
        if isinstance(visit.ui, PlainUi):  # there, the `scores` and `stats` commands give the rest
            return
        items = [
            Item(BACK, "Back to the menu", "b"),
            Item("shared", "The shared table", "s"),
            Item("own", "Your own table", "o", "Your unranked games."),
            Item("rules", f"The table of {games.next_rules(rules)} games", "r"),
            Item("daily", "Today's daily table", "d"),
            Item("statistics", "Your statistics", "y"),
        ]
        choice = await visit.choose(Menu("High scores", items))
        if choice == BACK:
            return
        if choice == "rules":
            rules = games.next_rules(rules)
        elif choice == "shared":
            path = await asyncio.to_thread(ranking.shared_scores, site)
        elif choice == "own":
            path = account.folder and await asyncio.to_thread(ranking.own_scores, account.folder)
        others = {
            "daily": partial(score_pages.daily_page, site, account),
            "statistics": partial(score_pages.statistics_page, account),
        }
        page = others.get(choice, partial(score_pages.scores_page, path, rules, account))
