"""Starting, resuming and sitting through a game."""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from ..errors import Refusal
from ..game.rules import DAILY, MOST_SEATS, RULE_SETS
from ..game.state import Seat
from ..game.view import view_of
from ..play import daily, saves, seating
from ..play.member import Closed, Member, Notice, Update
from ..play.table import Table
from ..play.threads import on_saves, on_shared_files
from ..store import files
from . import editing, narration, score_pages
from .full.game import FullGame
from .full.ui import FullUi
from .place import Place
from .plain.game import PlainGame
from .plain.ui import PlainUi
from .ui import BACK, Item, Menu, Question, Ui
from .visit import Visit

QUICK_OPPONENTS = ("easy", "medium")


class Plan(NamedTuple):
    """A game at one terminal."""

    rules: str | None = None
    players: Sequence[str] = ()  # none is the account's own name
    bots: Sequence[str] = ()
    hosted: bool = False


def new_member(visit: Visit) -> Member:
    return Member(visit.account, seating.own_name(visit.account), visit.console.wakeup)


@contextmanager
def seated(visit: Visit, table: Table, member: Member) -> Iterator[None]:
    """However the block ends, the member leaves the table."""
    visit.watching = table if table.match.code and not member.seats else None
    visit.doing = f"at table {table.match.code}" if table.match.code else "playing"
    on_purpose = False
    try:
        yield
        on_purpose = True
    finally:
        visit.doing, visit.watching = "menu", None
        visit.lobby.leave(table, member, on_purpose)


async def play(visit: Visit, plan: Plan) -> list[str]:
    """Returns what to tell the player afterwards, as do the others here."""
    if max(len(plan.players), 1) + len(plan.bots) > MOST_SEATS:
        raise Refusal(f"A game has {MOST_SEATS} seats at most.")
    await visit.read_settings()
    member = new_member(visit)
    table = await visit.lobby.open(
        member, visit.settings, plan.rules or visit.settings.rule_set, "types" if plan.hosted else ""
    )
    with seated(visit, table, member):
        for name in plan.players or [member.name]:
            table.add_seat(Seat(seating.typed_name(name, [seat.name for seat in table.seats])), member)
        for level in plan.bots:
            table.add_seat(seating.computer(level, table.names), None)
        visit.lobby.start(table)
        return await sit(visit, table, member)


async def resume(visit: Visit, match_id: str | None = None) -> list[str]:
    await visit.read_settings()
    match_id = match_id or next(iter(await on_saves(saves.ids, visit.account.folder)), None)
    if not match_id:
        raise Refusal("You have no saved game.")
    member = new_member(visit)
    table = await visit.lobby.resume(member, match_id)
    with seated(visit, table, member):
        return await sit(visit, table, member)


async def choose_saved(visit: Visit) -> list[str]:
    def describe() -> list[Item]:
        items = []
        for number, match_id in enumerate(saves.ids(visit.account.folder), 1):
            if visit.account.folder and (match := saves.read(visit.site, visit.account.folder, match_id)):
                names = narration.listed([seat.name for seat in match.state.seats])
                label = f"{match.state.rule_set}, {narration.round_title(view_of(match.state)).lower()}: {names}"
                items.append(Item(match_id, label, str(number)))
        return items

    items = await on_saves(describe)
    choice = await visit.choose(Menu("Saved games, newest first", items)) if items else BACK
    return [] if choice == BACK else await resume(visit, choice)


async def play_daily(visit: Visit) -> list[str]:
    if match_id := await on_shared_files(daily.begin, visit.site, visit.account):
        return await resume(visit, match_id)
    return await asyncio.to_thread(score_pages.daily_page, visit.site, visit.account)


async def sit(visit: Visit, table: Table, member: Member) -> list[str]:
    place = Place(table, member)
    if strikes := table.match.state.rules.strikes:
        member.send(Notice(f"One try today. {strikes} lost turns, by a miss or by the wheel, end it."))
    for problem in reversed(visit.resolved.problems[:10]):
        member.inbox.appendleft(Notice(problem))
        files.log.warning("%s", problem)

    async def attend(ui: Ui) -> Closed | None:
        if isinstance(ui, FullUi):
            return await FullGame(ui, place, lambda: editing.mend(visit, table.match)).attend()
        assert isinstance(ui, PlainUi)
        if not any(isinstance(message, Update) for message in member.inbox):  # the full screen had it
            member.inbox.appendleft(table.current())
        return await PlainGame(ui, place).attend()

    closed = await visit.on_either_face(attend)
    if closed is None:
        return ["Your game is saved."] if member.keeper and not member.watching else []
    if closed.failed:
        raise Refusal(" ".join(closed.lines))
    if not closed.finished:
        return list(closed.lines)
    view = table.current().view
    visit.score = max((view.seats[number].total for number in member.seats), default=0)
    if view.rule_set == DAILY:
        return await asyncio.to_thread(score_pages.daily_page, visit.site, visit.account)
    return [narration.outcome(view), "", "FINAL SCORES", *narration.standings(view), "", *closed.lines]


def rules_item(rules: str) -> Item:
    return Item("rules", f"Rules: {rules}", "r", RULE_SETS[rules].summary + ". Choose again to change.")


def next_rules(rules: str) -> str:
    names = list(RULE_SETS)
    return names[(names.index(rules) + 1) % len(names)]


async def ask_level(visit: Visit) -> str | None:
    levels = [
        Item("easy", "Easy", "e", "Calls whatever comes to mind, and is slow to see the answer."),
        Item("medium", "Medium", "m", "Knows everyday words."),
        Item("hard", "Hard", "h", "Knows the dictionary, and plays for money."),
    ]
    level = await visit.choose(Menu("How good a computer?", levels))
    return None if level == BACK else level


async def ask_name(visit: Visit, taken: Sequence[str]) -> str | None:
    while text := await visit.ask(Question("name", "The player's name:", seating.LONGEST_NAME)):
        try:
            return seating.typed_name(text, taken)
        except Refusal as refusal:
            visit.ui.tell(str(refusal))
    return None


async def set_up(visit: Visit) -> list[str]:
    """The new-game menu."""
    rules, hosted = visit.settings.rule_set, False
    seats = [Seat(seating.own_name(visit.account))]
    while True:
        room = len(seats) < MOST_SEATS
        items = [
            *([Item("start", "Start the game", "s")] if seats else []),
            *(
                [Item("player", "Add a player at this keyboard", "p"), Item("computer", "Add a computer", "c")]
                if room
                else []
            ),
            *[Item("remove", f"Take {seat.name} away", "x") for seat in seats[-1:]],
            rules_item(rules),
            Item(
                "host",
                f"Host: {'types the puzzles' if hosted else 'none'}",
                "h",
                "A host does not play, and types each puzzle unseen.",
            ),
        ]
        described = [f"{seat.level} computer" if seat.level else seat.name for seat in seats]
        match await visit.choose(Menu("New game", items, [f"Playing: {narration.listed(described) or 'nobody yet'}."])):
            case "start" if not all(seat.level for seat in seats):
                people = [seat.name for seat in seats if not seat.level]
                return await play(visit, Plan(rules, people, [seat.level for seat in seats if seat.level], hosted))
            case "start":
                visit.ui.tell("Add a player first.")
            case "player":
                seats += [Seat(name)] if (name := await ask_name(visit, [seat.name for seat in seats])) else []
            case "computer":
                seats += [Seat(f"the {level} computer", level)] if (level := await ask_level(visit)) else []
            case "remove":
                seats.pop()
            case "rules":
                rules = next_rules(rules)
            case "host":
                hosted = not hosted
            case _:
                return []
