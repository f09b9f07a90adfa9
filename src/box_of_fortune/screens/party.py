"""Setting up a party from the menu, with a list that may be pasted there and then."""

import asyncio
from itertools import count as numbers

from ..errors import Refusal
from ..game.pieces import TEAMS
from ..game.rules import MOST_PARTY_PUZZLES, PARTY
from ..play.matches import Party
from ..puzzles.importing.parts import Import, Options, Unsure
from ..puzzles.importing.reader import read_list
from ..store.access import to_manage
from ..store.puzzle_store import PuzzleStore, names_in
from ..store.work import for_account
from ..text import as_sentence, count, excerpt
from . import tables
from .ui import BACK, Item, Menu, Question
from .visit import Visit

_LENGTHS = (10, 20, MOST_PARTY_PUZZLES, 5)
_TEAMS = (0, 2, 3, 4, 5, 6, len(TEAMS))
_PASTE = "Copy the cells from your spreadsheet, or any list, and paste them here. A definition becomes the clue."


async def set_up(visit: Visit) -> list[str]:
    party, data, hosting, public = Party(), "", True, False
    while True:
        items = [
            Item("open", "Open the party", "o", "You get a code for everyone to join with."),
            Item("paste", "Paste a list of your own", "p", "Terms and definitions from a spreadsheet, for example."),
            Item("file", f"Puzzles from: {data or visit.settings.data}", "f"),
            Item("number", f"How many: up to {party.puzzles}", "n", "Each takes about 45 seconds."),
            Item("teams", f"Teams: {party.teams or 'none'}", "t", "A team's score is its members' mean."),
            Item("role", f"You: {'host' if hosting else 'play'}", "y", "A host's screen is safe to project."),
            tables.listing_item(public, "l"),
        ]
        items = [item for item in items if not (item.word in ("paste", "file") and visit.is_pinned("DATA"))]
        try:
            match await visit.choose(
                Menu("A party or a class", items, ["Up to 200 people play every puzzle at once."])
            ):
                case "open":
                    return await tables.open_table(visit, PARTY, public, "file" if hosting else "", data or None, party)
                case "paste":
                    data = await _paste(visit) or data
                case "file":
                    data = await _choose_file(visit) or data
                case "number":
                    party = party._replace(puzzles=_after(party.puzzles, _LENGTHS))
                case "teams":
                    party = party._replace(teams=_after(party.teams, _TEAMS))
                case "role":
                    hosting = not hosting
                case "listing":
                    public = not public
                case _:
                    return []
        except Refusal as refusal:
            visit.ui.tell(as_sentence(str(refusal)))


def _after(value: int, values: tuple[int, ...]) -> int:
    return values[(values.index(value) + 1) % len(values)]


async def _choose_file(visit: Visit) -> str:
    own = await asyncio.to_thread(names_in, visit.account.folder) if visit.account.folder else []
    shared = [name for name in await asyncio.to_thread(names_in, visit.site.puzzles) if name not in own]
    items = [*(Item(name, f"{name} (yours)") for name in own), *(Item(name, name) for name in shared)]
    name = await visit.choose(Menu("Which puzzles?", items))
    return "" if name == BACK else name


async def _paste(visit: Visit) -> str:
    """Returns the name of the new file, if one was made."""
    account = visit.account
    if not account.folder:
        raise Refusal("Guests keep no files. Log in to an account to bring a list.")
    if not (text := await visit.on_either_face(lambda ui: ui.take_text(_PASTE))).strip():
        return ""
    if (topic := await visit.ask(Question("topic", "What is the list about? That is its category.", 30))) is None:
        return ""
    if not (found := await _read(visit, text, Options(category=topic.strip() or "WORDS", encoding="utf-8"))):
        return ""
    taken = await asyncio.to_thread(
        lambda: [*names_in(account.folder or visit.site.puzzles), *names_in(visit.site.puzzles)]
    )
    stem = "".join(letter for letter in topic.upper() if letter.isascii() and letter.isalnum())[:20] or "LIST"
    name = next(name for number in numbers(1) if (name := stem + str(number) * (number > 1)) not in taken)
    store = await for_account(account, to_manage, visit.site, account, name, True)
    added = await for_account(account, _add, store, found)
    if found.skipped or "left out" in found.how:
        lines = [f"Line {line}, {excerpt(text, 30)}: {why}" for line, text, why in sorted(found.skipped)]
        await visit.show("Left out", [f"Read as: {found.how.partition(' (--')[0]}.", *lines])
    clues = sum(bool(puzzle.clue) for _, puzzle in found.puzzles)
    visit.ui.tell(
        f"Saved {count(added, 'puzzle')} as {name}, {clues} with clues. The first is {found.puzzles[0][1].text}. "
        + found.about_shortening
    )
    return name


async def _read(visit: Visit, text: str, options: Options) -> Import | None:
    while True:
        try:
            found = await asyncio.to_thread(read_list, text.encode(), "that list", options)
        except Unsure as unsure:
            items = [
                Item(str(n), f"{each.preview[0]}", str(n), " / ".join(each.preview[1:]))
                for n, each in enumerate(unsure.choices[:9], 1)
            ]
            above = [as_sentence(unsure.cause), "Each choice shows PUZZLE | CATEGORY | clue."]
            if (choice := await visit.choose(Menu("Which is right?", items, above))) == BACK:
                return None
            options = unsure.choices[int(choice) - 1].options
        else:
            if not found.puzzles:
                raise Refusal("There was no puzzle in that.")
            return found


def _add(store: PuzzleStore, found: Import) -> int:
    with store.changing() as draft:
        return sum(draft.add_new(puzzle for _, puzzle in found.puzzles))
