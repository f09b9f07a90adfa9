"""The main menu."""

import asyncio
from collections.abc import Awaitable
from datetime import timedelta
from functools import partial
from itertools import islice

from ..errors import Refusal, explain
from ..game.rules import RULE_SETS
from ..play import ranking
from ..play.lobby import Listing
from ..store import calendar
from ..store.site import GUEST
from ..store.work import for_account
from ..text import as_sentence, count, narrowed
from . import daily_pages, editing, games, help, narration, party, results, score_pages, seating_menu, settings, tables
from .plain.ui import PlainUi
from .ui import BACK, Item, Menu
from .visit import Plan, Visit

_RESUME = Item("resume", "Resume your game", "r", "Your saved game, at the prompt where you left it.")
_OLDER = Item("older", "Other saved games", "o", "Your latest unfinished games are kept.")
_AGAIN = Item("again", "Play again", "a", "The same seats and rules.")
_PLAY = (
    Item("play", "Play", "p", "A quick game against two computers."),
    Item("new", "New game", "n", "Alone or with friends at this keyboard; choose the rules and the computers."),
    Item("tables", "Tables", "t", "Play with other people here, host a game, or watch one."),
    Item("class", "Class or party", "c", "Everyone plays every puzzle at once, from your own list if you like."),
)
_THE_REST = (
    Item("scores", "High scores", "h", "The best games, and your own statistics."),
    Item("settings", "Settings", "s", "Speed, sound, rules, and how your terminal draws."),
    Item("editor", "Puzzle editor", "e", "Write puzzles of your own."),
    Item("help", "Help", "?", "The rules and the keys."),
    Item("quit", "Quit", "q"),
)
_NAMES_SHOWN = 3


async def main_menu(visit: Visit, rules: str | None = None) -> list[str]:
    while True:
        open_table = next((listing for listing in visit.lobby.listings()[:1] if listing.free_seats), None)
        choice = await visit.choose(await _menu(visit, open_table))
        if choice in ("quit", BACK):
            return list(visit.to_share)
        try:
            if choice == "join" and open_table:
                await _tell(visit, tables.join(visit, open_table.code))
            else:
                await _tell(visit, _do(visit, choice, rules))
        except (Refusal, OSError) as error:
            visit.ui.tell(as_sentence(explain(error)))


async def daily(visit: Visit) -> list[str]:
    """A browser has no shell to leave the result in, so it is shown as it is from the menu."""
    if not visit.console.page:
        return await games.play_daily(visit)
    await _tell(visit, games.play_daily(visit))
    return await main_menu(visit)


async def _menu(visit: Visit, open_table: Listing | None) -> Menu:
    account = visit.account
    saved = await visit.lobby.saved_ids(account)
    label_of_daily = await asyncio.to_thread(daily_pages.menu_label, visit.site, account)
    items = [*(_RESUME, _OLDER)[: len(saved)]]  # a saved game comes first, so that Enter resumes it
    items += [*[_AGAIN] * bool(visit.again and visit.is_plain), *_PLAY]  # a full screen offers it with the results
    if open_table:
        whose = f"{open_table.leader}'s" if open_table.leader else "a"
        label = f"Join {whose} table: {tables.vacancy(open_table).removeprefix('join ')}"
        items.append(Item("join", label, "j", f"Table {open_table.code}, with the {open_table.rule_set} rules."))
    items += [Item("daily", label_of_daily, "d", "The same puzzle and spins for everyone. One try.")]
    items += [item for item in _THE_REST if account.folder or item.word != "editor"]
    greeting, company = f"Welcome, {account.called}!", _who_is_on(visit)
    way_in = "a password" if visit.console.page else "any other name"
    lines = (
        [f"{greeting} {company}".strip()]
        if account.folder
        else [f"{greeting} Log in with {way_in} to keep your scores.", company]
    )
    return Menu(
        "BOX OF FORTUNE",
        items,
        list(filter(None, [narrowed(visit.motd), *lines])),
        unlisted=("party", "results", "editor"),
        front=True,
    )


def _who_is_on(visit: Visit) -> str:
    present, me = visit.lobby.present, visit.account.name
    guests = present[GUEST] - (me == GUEST)
    accounts = len(present) - (GUEST in present) - (me != GUEST)
    named = list(islice((name[:12] for name in reversed(present) if name not in (me, GUEST)), _NAMES_SHOWN))
    more = accounts + guests - len(named)
    rest = [] if not more else [count(more, "guest")] if more == guests else [f"{more:,} more"]
    return f"Also on: {narration.listed(named + rest)}." if named or rest else ""


async def _tell(visit: Visit, activity: Awaitable[list[str]]) -> None:
    """Runs an activity, shows what came of it, and makes the offer that goes with that."""
    while True:
        again, to_share = visit.again, visit.to_share
        told = await activity
        if len(told) == 1:
            visit.ui.tell(told[0])
        elif visit.again is not again and visit.again:
            if await visit.show("Results", told, Item("again", "Enter plays again", "enter p", "Play again")):
                activity = games.play(visit, visit.again)
                continue
        elif told and await visit.show(
            "Daily puzzle",
            told,
            Item("copy", "C to copy it", "c", "Copy it") if visit.to_share is not to_share else None,
        ):
            request = "Copy those lines, then press Enter."
            if visit.console.page:
                visit.console.page.copy("\n".join(visit.to_share))
                request = "Those lines should be on your clipboard; if not, copy them. Then press Enter."
            visit.print(["", *visit.to_share, "", request])
            await PlainUi(visit.console, visit.settings).read_line("")
        return


async def _do(visit: Visit, choice: str, rules: str | None) -> list[str]:
    match choice:
        case "play":
            return await games.play(visit, Plan(rules, bots=games.QUICK_OPPONENTS))
        case "again" if visit.again:
            return await games.play(visit, visit.again)
        case "new":
            return await games.set_up(visit)
        case "resume":
            return await games.resume(visit)
        case "older":
            return await games.choose_saved(visit)
        case "tables":
            return await tables.lobby(visit)
        case "class" | "party":
            if not visit.lobby.address:
                raise Refusal("A party needs the server, and none is running here.")
            return await party.set_up(visit)
        case "results":
            await results.show(visit)
        case "daily":
            return await games.play_daily(visit)
        case "scores":
            await _high_scores(visit, rules or visit.settings.rule_set)
        case "settings":
            await settings.edit(visit, visit.account)
        case "editor":
            await editing.edit(visit)
        case "help":
            rule_set = RULE_SETS[rules or visit.settings.rule_set]
            await visit.show("Help", help.page(rule_set, visit.is_plain, touch=visit.console.touch))
    return []


async def _high_scores(visit: Visit, rules: str) -> None:
    site, account = visit.site, visit.account
    path = await for_account(account, ranking.usual_scores, site, account)
    page = partial(score_pages.scores_page, path, rules, account)
    day = today = await asyncio.to_thread(calendar.today, site)
    while True:
        await visit.show("High scores", await asyncio.to_thread(page))
        if visit.is_plain:  # there, the `scores` and `stats` commands give the rest
            return
        items = [
            Item(BACK, "Back to the menu", "b"),
            Item("shared", "The shared table", "s"),
            Item("own", "Your own table", "o", "Your unranked games."),
            Item("rules", f"The table of {seating_menu.next_rules(rules)} games", "r"),
            Item("daily", "Today's daily table", "d"),
            Item("earlier", f"The daily table of {day - timedelta(days=1)}", "e"),
            Item("weekly", "This week's daily table", "w"),
            Item("results", "Your last game: who solved which", "l"),
            Item("statistics", "Your statistics", "y"),
        ]
        choice = await visit.choose(Menu("High scores", items))
        if choice == BACK:
            return
        if choice == "results":
            await results.show(visit)
        elif choice == "rules":
            rules = seating_menu.next_rules(rules)
        elif choice == "shared":
            path = await asyncio.to_thread(ranking.shared_scores, site)
        elif choice == "own":
            path = account.folder and await asyncio.to_thread(ranking.own_scores, account.folder)
        day = day - timedelta(days=1) if choice == "earlier" else today
        others = {
            **dict.fromkeys(("daily", "earlier"), partial(daily_pages.day_page, site, account, day)),
            "weekly": partial(daily_pages.week_page, site, account, day),
            "statistics": partial(score_pages.statistics_page, site, account),
        }
        page = others.get(choice, partial(score_pages.scores_page, path, rules, account))
