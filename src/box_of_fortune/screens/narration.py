"""Events and prompts in words, for both faces."""

from ..game import events
from ..game.events import Event
from ..game.rules import BANKRUPT, PRIZE, VOWEL_PRICE
from ..game.state import Prize
from ..game.view import View
from ..text import count, dollars, excerpt

_ORDINALS = ("second", "third", "fourth", "fifth")
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


def round_title(view: View) -> str:
    if view.in_bonus:
        return "Bonus round"
    if view.round > view.rules.rounds:
        return "Tie-break"
    return f"Round {max(view.round, 1)} of {view.rules.rounds}" if view.rules.rounds > 1 else "Today's puzzle"


def listed(words: list[str], last: str = "and") -> str:
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def prize_offer(prize: Prize) -> str:
    return f"This round's prize: {prize.name}, worth {dollars(prize.value)}."


def sentence(event: Event, view: View) -> str:
    """`view` is the one that came with the event."""
    seat = getattr(event, "seat", None)
    name = "" if seat is None else view.seats[seat].name
    match event:
        case events.Dealt() if view.in_bonus:
            given = f" {' '.join(view.called)} are given." if view.called else ""
            return f"Bonus round: {view.player.name} plays for {dollars(view.jackpot)}.{given}"
        case events.Dealt():
            return f"{round_title(view)}. {view.player.name} starts."
        case events.Spun(space=space):
            return f"{name} spins {dollars(space) if isinstance(space, int) else space}" + (
                "!" if space in (BANKRUPT, PRIZE) else "."
            )
        case events.Called():
            return _called(event, name)
        case events.WonFreeSpin():
            return f"{name} wins a free spin."
        case events.SpentFreeSpin():
            return f"{name} uses a free spin and keeps the turn."
        case events.PickedUpPrize(prize=prize):
            return f"{name} picks up the prize: {prize.name}."
        case events.LostTurn(cause=cause):
            return {
                "time": f"{name} is out of time.",
                "skipped": f"The host skips {name}.",
                "no money": f"{name} does not have {dollars(VOWEL_PRICE)} for a vowel, and loses the turn.",
            }[cause]
        case events.Exhausted(kind=kind):
            return f"No {kind} are left."
        case events.Hinted(letter=letter):
            return f"Nobody can buy a vowel, so Wanna turns the {letter}."
        case events.WrongAnswer(text=text):
            return f"{name} says {excerpt(text, 46)}. That is wrong."
        case events.Solved():
            return f"{name} solves it!"
        case events.Unsolved(text=text):
            return f"The answer was {text}."
        case events.Botched(number=number, amount=amount):
            slip = "Wanna misses a letter" + ("" if number == 1 else f" for the {_ORDINALS[number - 2]} time")
            return f"{slip}! {dollars(amount)} goes to {name or 'the jackpot'}." if amount else f"{slip}!"
        case events.Banked(amount=amount) if view.in_bonus:
            return f"{name} wins the jackpot of {dollars(amount)}!"
        case events.Banked(amount=amount, prize=prize):
            return f"{name} banks {dollars(amount)}" + (f", with the {dollars(prize.value)} prize." if prize else ".")
        case events.Tied(seats=seats, drawn=drawn):
            tie = f"{listed([view.seats[number].name for number in seats])} are tied."
            return (
                f"{tie} They play a tie-break." if drawn is None else f"{tie} {view.seats[drawn].name} wins the draw."
            )
        case events.Picked(letters=letters):
            return f"{name} picks {' '.join(letters)}."
        case events.Corrected(total=total):
            return f"The host sets {name}'s total to {dollars(total)}."
        case events.GameOver():
            return f"Game over. {outcome(view)}".strip()
    raise AssertionError(event)


def _called(event: events.Called, name: str) -> str:
    letter, found = event.letter, event.found
    if event.repeated:
        result = "That was called already"
    elif found == 1:
        result = f"There is one {letter}"
    else:
        result = f"There are {_NUMBERS[found] if found < len(_NUMBERS) else found} {letter}'s"
    if event.paid < 0:
        return f"{name} buys {letter} for {dollars(-event.paid)}. {result}."
    return f"{name} calls {letter}. {result}" + (f", for {dollars(event.paid)}." if event.paid else ".")


def outcome(view: View) -> str:
    winners = [view.seats[number] for number in view.winners]
    if not winners:
        return ""
    verb = "wins" if len(winners) == 1 else "share the win"
    return f"{listed([seat.name for seat in winners])} {verb} with {dollars(winners[0].total)}."


def standings(view: View) -> list[str]:
    lines = []
    for number, seat in sorted(enumerate(view.seats), key=lambda entry: -entry[1].total):
        line = f"{'>' if number in view.winners else ' '} {seat.name:<12} {dollars(seat.total):>10}"
        lines.append(f"{line}  ({seat.level} computer)" if seat.level else line)
    return lines


def question(asking: str, view: View) -> str:
    """What is wanted at a prompt, to follow the player's name."""
    match asking:
        case "consonant":
            if isinstance(view.stake, int):
                return f"call a consonant for {dollars(view.stake)} each"
            return f"call a consonant for the {view.stake.lower()}"
        case "letters" if view.rules.bonus:
            return f"pick {view.rules.bonus.consonants} consonants and a vowel"
        case "answer" if view.in_bonus:
            return f"your answer ({count(view.tries, 'try', 'tries')})"
    return {
        "move": "your move",
        "vowel": "which vowel",
        "answer": "your answer",
        "free spin": "use your free spin",
        "force": "how hard (1 to 9)",
        "puzzle": "type the puzzle",
        "category": "its category (none goes back)",
    }[asking]


def activity(view: View) -> str:
    """What the table is waiting for, to someone else."""
    doing = {
        "consonant": "is calling a consonant",
        "vowel": "is buying a vowel",
        "answer": "is solving",
        "letters": "is picking letters",
    }
    return f"{view.player.name} {doing[view.phase]}." if view.phase in doing else f"It is {view.player.name}'s turn."
