"""Arranging the seats for a game: the part that the new-game menu and a table's menu share."""

from collections.abc import Sequence

from ..errors import Refusal
from ..game.pieces import Seat
from ..game.rules import MOST_SEATS, RULE_SETS
from ..table import commands, names
from . import narration
from .ui import BACK, Item, Menu, Question
from .visit import Visit

_LEVELS = (
    Item("easy", "Easy", "e", "Calls whatever comes to mind, and is slow to see the answer."),
    Item("medium", "Medium", "m", "Knows everyday words."),
    Item("hard", "Hard", "h", "Knows the dictionary, and calls the likeliest letter."),
)


def rules_item(visit: Visit, rules: str) -> Item:
    change = "The sysop has pinned this." if visit.is_pinned("RULES") else "Choose again to change."
    return Item("rules", f"Rules: {rules}", "r", f"{RULE_SETS[rules].summary}. {change}")


def other_rules(visit: Visit, rules: str) -> str:
    return visit.settings.rule_set if visit.is_pinned("RULES") else next_rules(rules)


def next_rules(rules: str) -> str:
    choices = list(RULE_SETS)
    return choices[(choices.index(rules) + 1) % len(choices)]


def seated(seats: Sequence[Seat]) -> str:
    described = [f"{seat.name} ({seat.level})" if seat.level else seat.name for seat in seats]
    if len(seats) > MOST_SEATS:
        return f"Seated: {len(seats)}. The latest are {narration.listed(described[:-5:-1])}."
    return f"Seated: {narration.listed(described) or 'nobody yet'}."


def items(visit: Visit, rules: str, removable: Sequence[str], leading: bool, room: bool, playing: bool) -> list[Item]:
    offered = {
        Item("computer", "Add a computer", "c"): leading and room,
        Item("player", "Add a player at this keyboard", "p"): playing and room,
        Item("remove", f"Take {removable[0] if len(removable) == 1 else 'a seat'} away", "x"): bool(removable),
        rules_item(visit, rules): leading,
    }
    return [item for item in offered if offered[item]]


async def command_for(
    visit: Visit, choice: str, rules: str, seats: Sequence[Seat], removable: Sequence[str]
) -> commands.Command | None:
    """Asks whatever more one of those items needs. Returns None if the person backs out."""
    match choice:
        case "computer":
            level = await visit.choose(Menu("How good a computer?", _LEVELS))
            return None if level == BACK else commands.AddComputer(level)
        case "player":
            name = await ask_name(visit, seats)
            return commands.AddPlayer(name) if name else None
        case "remove":
            which = Menu("Take whose seat away?", [Item(name, name) for name in reversed(removable)])
            name = removable[0] if len(removable) == 1 else await visit.choose(which)
            return None if name == BACK else commands.RemoveSeat(name)
    return commands.SetRules(other_rules(visit, rules))


async def ask_name(visit: Visit, seats: Sequence[Seat], request: str = "The player's name:") -> str | None:
    while text := await visit.ask(Question("name", request, names.LONGEST_NAME)):
        try:
            return names.typed_name(text, [seat.name for seat in seats])
        except Refusal as refusal:
            visit.ui.tell(str(refusal))
    return None
