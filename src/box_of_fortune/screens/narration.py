"""Events and prompts in words, for both faces."""

from bisect import bisect_left
from collections.abc import Iterable
from itertools import groupby

from ..game import events
from ..game.events import Event
from ..game.pieces import Prize, Seat, places
from ..game.rules import BANKRUPT, LOSE_TURN, MYSTERY_PRIZE, PRIZE, VOWEL_PRICE, TossUp, WheelRound
from ..game.view import View
from ..table.view import Ask
from ..text import count, dollars, excerpt

_DEEDS = (
    events.Called,
    events.Spun,
    events.WrongAnswer,
    events.PickedUpPrize,
    events.Solved,
    events.Buzzed,
    events.Answered,
    events.TurnedWedge,
    events.Derailed,
)
_ORDINALS = ("second", "third", "fourth", "fifth")
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


def round_title(view: View) -> str:
    if view.in_bonus:
        return "Bonus round"
    if view.round > view.rules.length:
        return "Tie-break"
    rounds, number = view.rules.rounds, max(view.round, 1)
    if view.rules.is_party:
        return f"Puzzle {number} of {len(rounds)}"
    if isinstance(played := view.this_round, TossUp):
        triple = any(isinstance(each, TossUp) and each.same_category for each in rounds[number - 1 : number + 1])
        return f"{'Triple toss-up' if triple else 'Toss-up'} for {dollars(played.value)}"
    at_the_wheel = [isinstance(each, WheelRound) for each in rounds]
    return f"Round {sum(at_the_wheel[:number])} of {sum(at_the_wheel)}" if len(rounds) > 1 else "Daily puzzle"


def listed(words: list[str], last: str = "and") -> str:
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def some_of(names: list[str], most: int = 6) -> str:
    return listed(names if len(names) <= most else [*names[: most - 1], f"{len(names) - most + 1} more"])


def prize_offer(prize: Prize) -> str:
    return f"This round's prize: {prize.name}, worth {dollars(prize.value)}."


def sentence(event: Event, view: View) -> str:
    """`view` is the one that came with the event."""
    seat = getattr(event, "seat", None)
    name = "" if seat is None else view.seats[seat].name
    match event:
        case events.ChoseCategory():
            return f"{name} chooses {view.category}. {' '.join(view.alphabet.given)} are given."
        case events.Dealt() if view.is_race:
            return f"{round_title(view)}." + " Buzz when you know it." * (not view.rules.is_party)
        case events.Staked(each=each) if view.rules.is_party:
            return f"The stake is {dollars(each)}. Sooner wins more."
        case events.Staked(each=each):
            return f"The final spin! Consonants are {dollars(each)} each, and vowels are free."
        case events.WonWildCard():
            return f"{name} wins the WILD CARD."
        case events.SpentWildCard():
            return f"{name} plays the WILD CARD."
        case events.TurnedWedge(won=won):
            return f"{name} turns the wedge: {dollars(won) if won else BANKRUPT}!"
        case events.Boarded():
            return f"{name} is riding the EXPRESS!"
        case events.Derailed():
            return f"{name} is off the EXPRESS, and BANKRUPT!"
        case events.Turned(last=last):
            return "That is the last letter!" * last
        case events.Buzzed():
            return f"{name} buzzes!"
        case events.Answered(won=0):
            return f"{name} is wrong" + ("." if view.rules.is_party else ", and is out of this toss-up.")
        case events.Answered(won=won):
            return f"{name} has it, for {dollars(won)}!"
        case events.Revealed(solvers=solvers):
            return f"{solvers} of {len(view.ranking)} solved it."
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
        case events.Solved(text=text):
            return f"{name} solves it!" if text == view.board else f"{name} solved {text}."
        case events.Unsolved(text=text):
            return f"The answer was {text}."
        case events.Botched(number=number, amount=amount):
            slip = "Wanna misses a letter" + ("" if number == 1 else f" for the {_ORDINALS[number - 2]} time")
            return f"{slip}! {dollars(amount)} goes to {name or 'the jackpot'}." if amount else f"{slip}!"
        case events.Banked(amount=amount) if view.in_bonus:
            return f"{name} wins the jackpot of {dollars(amount)}!"
        case events.Banked(amount=amount, for_hidden=for_hidden) if for_hidden:
            return f"{name} banks {dollars(amount)}, with {dollars(for_hidden)} for the letters still hidden."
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
    if view.teams:
        best = [team for team, score in view.teams if score == view.teams[0][1]]
        verb = "wins" if len(best) == 1 else "share the win"
        return f"{listed(best)} {verb} with a mean of {dollars(view.teams[0][1])}."
    verb = "wins" if len(winners) == 1 else "share the win"
    return f"{some_of([seat.name for seat in winners])} {verb} with {dollars(winners[0].total)}."


def by_total(view: View) -> list[tuple[int, Seat]]:
    seats = [(number, seat) for number, seat in enumerate(view.seats) if not seat.removed]
    return sorted(seats, key=lambda entry: (-entry[1].total, entry[0] not in view.winners))


def standing(view: View, number: int) -> str:
    seat = view.seats[number]
    return f"{'>' if number in view.winners else ' '} {seat.name:<12} {dollars(seat.total):>10}"


def standings(view: View) -> list[str]:
    return [standing(view, number) + (seat.level and f"  ({seat.level})") for number, seat in by_total(view)]


def recap(view: View) -> list[str]:
    solvers = (view.seats[each.solvers[0]].name if each.solvers else "nobody" for each in view.record)
    return ["WHO SOLVED WHAT", *(f"  {name:<12} {each.text}" for name, each in zip(solvers, view.record, strict=True))]


def team_line(view: View) -> str:
    return "   ".join(f"{team} {dollars(score)}" for team, score in view.teams)


def own_place(view: View, number: int) -> str:
    seat = view.seats[number]
    team = seat.team and f" ({seat.team})"
    ahead = bisect_left(view.ranking, -seat.total, key=lambda other: -view.seats[other].total)
    return f"{seat.name}{team}: number {ahead + 1}, {dollars(seat.total)}"


def party_standings(view: View, most: int) -> list[str]:
    seats = [view.seats[number] for number in view.ranking[:most]]
    lines = [
        f"{place}. {seat.name}{seat.team and f' ({seat.team})'} {dollars(seat.total)}{', solved' * bool(seat.money)}"
        for place, seat in zip(places([seat.total for seat in seats]), seats, strict=True)
    ]
    return [*([f"Teams: {team_line(view)}"] if view.teams else []), *lines]


def consonants_worth(view: View) -> str:
    """After the final spin, or on the EXPRESS."""
    return dollars(view.each or 1000)


def question(asking: Ask, view: View) -> str:
    """Returns what is wanted at a prompt, to follow the player's name. It ends in a question mark or a colon."""
    match asking:
        case Ask.CONSONANT if isinstance(view.stake, int):
            return f"call a consonant for {dollars(view.stake)} each:"
        case Ask.CONSONANT if pays := view.rules.wedges[str(view.stake)].pays:
            return f"call a consonant for {dollars(pays)} each and the {view.stake}:"
        case Ask.LETTER if view.riding:
            return f"call a consonant for {consonants_worth(view)}, buy a vowel or solve:"
        case Ask.LETTER:
            return f"call a consonant for {consonants_worth(view)} each, or a free vowel:"
        case Ask.MYSTERY:
            return f"give that up and turn the wedge, for {dollars(MYSTERY_PRIZE)} or BANKRUPT?"
        case Ask.CATEGORY if view.categories:
            return f"which category (1 to {len(view.categories)})?"
        case Ask.ANSWER if view.has_final_spin:
            return "your answer (none passes):"
        case Ask.CONSONANT:
            return f"call a consonant for the {str(view.stake).lower()}:"
        case Ask.LETTERS if view.rules.bonus:
            return f"pick {view.rules.bonus.consonants + view.player.wild_card} consonants and a vowel:"
        case Ask.ANSWER if view.in_bonus and view.rules.bonus and not view.rules.bonus.seconds:
            return f"your answer ({count(view.tries, 'try', 'tries')}):"
        case Ask.PUZZLE if view.winners:
            return "type the puzzle for the bonus round:"
    return {
        Ask.MOVE: "your move:",
        Ask.VOWEL: "which vowel?",
        Ask.ANSWER: "your answer:",
        Ask.FREE_SPIN: "use your free spin?",
        Ask.EXPRESS: "ride the EXPRESS, and go bankrupt on any miss?",
        Ask.TOSS_UP: "buzz when you know it:",
        Ask.FORCE: "how hard (1 to 9)?",
        Ask.PUZZLE: "type the puzzle:",
        Ask.CATEGORY: "its category, or CATEGORY: clue (none goes back):",
    }[asking]


def categories(view: View) -> str:
    return ", ".join(f"{number}: {category}" for number, category in enumerate(view.categories, 1))


def in_brief(happened: Iterable[Event], view: View) -> str:
    """Returns what the seats did in a few words each, such as `DOT: 2 T, no N.  CHIP: BANKRUPT.`"""
    deeds = [(event.seat, words) for event in happened if isinstance(event, _DEEDS) and (words := _deed(event))]
    turns = groupby(deeds, key=lambda deed: deed[0])
    return "  ".join(f"{view.seats[seat].name}: {', '.join(words for _, words in turn)}." for seat, turn in turns)


def last_actions(happened: Iterable[Event], view: View) -> dict[int, str]:
    """Returns what each seat did last, in a few words."""
    last = {}
    for event in happened:
        if isinstance(event, events.Solved):
            last = {event.seat: "solved it"} if event.text == view.board else {}
        elif isinstance(event, _DEEDS):
            spun = isinstance(event, events.Spun) and isinstance(event.space, int) and f"spun {dollars(event.space)}"
            last[event.seat] = spun or _deed(event).removeprefix("a ")
    return last


def _deed(event: Event) -> str:
    match event:
        case events.Called(letter=letter, found=found):
            return f"{found or 'no'} {letter}"
        case events.Spun(space=space) if space in (BANKRUPT, LOSE_TURN):
            return str(space)
        case events.WrongAnswer() | events.Answered(won=0):
            return "a wrong answer"
        case events.Buzzed():
            return "buzzed"
        case events.TurnedWedge(won=won):
            return dollars(won) if won else BANKRUPT
        case events.Derailed():
            return BANKRUPT
        case events.PickedUpPrize():
            return "the prize"
        case events.Solved(text=text):
            return f"solved {text}"
    return ""


def activity(view: View) -> str:
    """What the table is waiting for, to someone else."""
    doing = {
        "consonant": "is calling a consonant",
        "vowel": "is buying a vowel",
        "answer": "is solving",
        "letters": "is picking letters",
        "letter": "is calling a letter",
        "category": "is choosing a category",
    }
    return f"{view.player.name} {doing[view.phase]}." if view.phase in doing else f"It is {view.player.name}'s turn."
