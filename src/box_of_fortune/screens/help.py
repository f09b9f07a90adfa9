"""Help pages. The rules page is written from the rule set itself."""

from collections.abc import Callable

from ..game.alphabets import LATIN
from ..game.rules import EXPRESS, FREE_SPIN, MYSTERY, VOWEL_PRICE, WILD_CARD, Round, Rules, TossUp, WheelRound
from ..text import count, dollars

KEYS = (
    "KEYS",
    "S spin    V buy a vowel    A answer    Arrows and Enter pick a move too.",
    "With INPUT=BASIC, press Enter after each. Enter alone backs out of a vowel or an answer.",
    "To answer, type only the missing letters, or the whole phrase.",
    "Space, or any key, skips an animation.",
    "At a table, Tab chats, and Ctrl-O reports it, turns chat off or removes someone.",
    "? help    PgUp this round so far    Ctrl-L redraw    Ctrl-E mend a puzzle",
    "Ctrl-C leaves. An account's game is saved after every move.",
)
BUTTONS = (
    "BUTTONS",
    "Tap a move, then a letter. To answer, type only the missing letters, or the whole phrase.",
    "Log has this round so far. At a table, Table has its QR code and ways to deal with a troll.",
)
SCREEN = (
    "ON THE SCREEN",
    "A blank tile is a hidden letter; a green one is unused. The lit square is where the wheel stopped.",
    "Under the wheel are the letters not yet called, then those that have been.",
    "A > marks whose turn it is, and a * who holds the prize. The first sum is this round's; the total is safe.",
)
WORDS = (
    "COMMANDS",
    "At move>, type spin, vowel or solve. An empty line backs out of a vowel or an answer.",
    "At a prompt, read spells the board out, scores gives the money, help is this, and quit leaves.",
    "At a shared table, say and some words is chat, report tells the sysop, and the opener can kick and a name.",
    "An account's game is saved after every move.",
)
HOST = (
    "HOSTING",
    "Pause stops and restarts the game. Skip passes the turn on. Accept takes the last wrong answer as right. "
    "Undo takes back a move. Correct (in plain mode, score) takes a name and an amount, and sets that total.",
)
PARTY = (
    "PARTY",
    "Everyone plays every puzzle at once. Letters turn one at a time: type your answer whenever you like.",
    "A right one wins up to ten times the stake, and less as more letters show. A wrong one costs three seconds.",
    "Nobody else sees what you type. Spelling counts; case, spaces, accents and punctuation do not.",
    "A team's score is its members' mean. If your line drops, join again under the same name.",
)
PARTY_HOST = (
    "HOSTING",
    "Pause stops the letters. Skip ends this puzzle. Accept, between puzzles, takes a wrong answer as right (in plain "
    "mode, give the name). Reveal shows or hides the answer. End finishes the party, and keeps its results.",
)


def _has(wedge: str) -> Callable[[Round], bool]:
    return lambda played: isinstance(played, WheelRound) and wedge in played.wheel


_TELEVISION: tuple[tuple[Callable[[Round], bool], str], ...] = (
    (
        lambda played: isinstance(played, TossUp),
        "TOSS-UP: letters turn one at a time. Buzz to stop them and answer; if you are wrong, you are out of it.",
    ),
    (
        _has(WILD_CARD),
        "WILD CARD: win it with a letter. It buys another consonant at the same value, or one more in the bonus round.",
    ),
    (_has(MYSTERY), "MYSTERY: keep $1,000 a letter, or give that up to turn the wedge: $10,000 or BANKRUPT."),
    (_has(EXPRESS), "EXPRESS: go on calling at $1,000 a letter with no spin, and go bankrupt on any miss."),
    (
        lambda played: isinstance(played, WheelRound) and bool(played.final_spin),
        "FINAL SPIN: one spin, plus $1,000, values every consonant. Call a letter in turn, and answer if it is there.",
    ),
)


def rules_page(rules: Rules) -> list[str]:
    if rules.is_party:
        return list(PARTY)
    at_the_wheel = [each for each in rules.rounds if isinstance(each, WheelRound)]
    first = at_the_wheel[0]
    tie = {"lot": "drawn by lot", "shared": "a shared win"}[rules.tie] if isinstance(rules.tie, str) else "played off"
    lines = [
        rules.title,
        "Work out the hidden phrase. On your turn, spin, buy a vowel or solve.",
        "After a spin, call a consonant (Y is one). You win the square's value for each time it appears, and go again.",
        f"A vowel costs {dollars(VOWEL_PRICE)}."
        + (" Asking for one without the money loses your turn." if rules.unpaid_vowel_loses_turn else ""),
        f"{first.misses} misses or wrong answers lose the puzzle. BANKRUPT takes your money, but is not a miss."
        if first.misses
        else "A miss, a letter called before, a wrong answer or LOSE TURN passes the turn. "
        "BANKRUPT also takes this round's money.",
        "Spelling counts in an answer; case, spaces, accents and punctuation do not. Calling N turns Ñ too.",
        f"Whoever solves banks their round's money, {dollars(first.minimum)} at least."
        if first.banker == "solver"
        else "When a puzzle is solved, whoever has won most in that round banks it.",
        f"Each letter that is still hidden when you solve adds {dollars(first.for_each_hidden)}."
        if first.for_each_hidden
        else f"The highest total after {count(len(at_the_wheel), 'round')} wins. A tie is {tie}.",
    ]
    if FREE_SPIN in first.wheel:
        how = "Land on it and call a letter that is there" if rules.wedges[FREE_SPIN].on_hit else "Land on it"
        but = "" if rules.free_spin_covers_answers else ", unless a wrong answer lost it"
        lines.append(f"FREE SPIN: {how} to win one. Spend it later to keep a turn{but}.")
    lines += [text for applies, text in _TELEVISION if any(map(applies, rules.rounds))]
    if any(each.may_have_prize for each in at_the_wheel):
        lines.append("PRIZE: land while it shows, call a letter that is there, then solve without going bankrupt.")
    if first.botches:
        lines.append(
            "When Wanna botches turning a solved puzzle, the jackpot grows. If she does it again, the solver is paid."
        )
    if bonus := rules.bonus:
        given = f"is given {' '.join(LATIN.given)}, " if bonus.some_given else ""
        lines.append(
            f"The winner {given}picks {bonus.consonants} consonants and a vowel, "
            f"and tries one more puzzle for {dollars(bonus.jackpot)}"
            + (" or more." if first.botches else ".")
            + f" There are {bonus.seconds} seconds for any number of tries." * bool(bonus.seconds)
        )
    return lines


def page(rules: Rules, plain: bool, hosting: bool = False, touch: bool = False) -> list[str]:
    return [
        *rules_page(rules),
        "",
        *(WORDS if plain else (*(BUTTONS if touch else KEYS), "", *SCREEN)),
        *(("", *(PARTY_HOST if rules.is_party else HOST)) if hosting else ()),
    ]
