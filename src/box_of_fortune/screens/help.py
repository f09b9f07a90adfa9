"""Help pages. The rules page is written from the rule set itself."""

from ..game.rules import FREE_SPIN, VOWEL_PRICE, Rules
from ..text import count, dollars

KEYS = (
    "KEYS",
    "S spin    V buy a vowel    A answer    Arrows and Enter pick a move too.",
    "With INPUT=BASIC, press Enter after each. Enter alone backs out of a vowel or an answer.",
    "Space, or any key, skips an animation.    At a table, Tab chats and Ctrl-T turns chat off.",
    "? help    Ctrl-L or Ctrl-R redraw    Ctrl-E mend the last puzzle",
    "Ctrl-C leaves. An account's game is saved after every move.",
    "",
    "ON THE SCREEN",
    "A white tile (█) is a hidden letter, and a green one (▒) is unused. The lit square is where the wheel stopped.",
    "Under the wheel are the letters not yet called, then those that have been.",
    "> marks whose turn it is and * who holds the prize. Round is the money at stake; Total is banked and safe.",
)
WORDS = (
    "COMMANDS",
    "At move>, type spin, vowel or solve. An empty line backs out of a vowel or an answer.",
    "At a prompt, read spells the board out, scores gives the money, help is this, and quit leaves.",
    "At a shared table, say and some words is chat. An account's game is saved after every move.",
)
HOST = (
    "HOSTING",
    "Pause stops and restarts the game. Skip passes the turn on. Accept takes the last wrong answer as right. "
    "Undo takes back a move. Correct (in plain mode, score) takes a name and an amount, and sets that total.",
)


def rules_page(rules: Rules) -> list[str]:
    ties = {"tie-break": "A tie is played off.", "lot": "A tie is drawn by lot.", "shared": "A tie is a shared win."}
    lines = [
        rules.title,
        "Work out the hidden phrase. On your turn, spin, buy a vowel or solve.",
        "After a spin, call a consonant (Y is one). You win the square's value for each time it appears, and go again.",
        f"A vowel costs {dollars(VOWEL_PRICE)}."
        + (" Asking for one without the money loses your turn." if rules.unpaid_vowel_loses_turn else ""),
        "A miss, a letter called before, a wrong answer or LOSE TURN passes the turn. "
        "BANKRUPT also takes this round's money.",
        "Spelling counts in an answer; case, spaces and punctuation do not.",
        f"Whoever solves banks their round's money, {dollars(rules.minimum)} at least."
        if rules.banker == "solver"
        else "When a puzzle is solved, whoever has won most in that round banks it.",
        f"After {rules.strikes} lost turns the puzzle is lost."
        if rules.strikes
        else f"The highest total after {count(rules.rounds, 'round')} wins. {ties[rules.tie]}",
    ]
    if FREE_SPIN in rules.wheels[0]:
        how = "Land on it and call a letter that is there" if rules.free_spin == "earned" else "Land on it"
        lines.append(f"FREE SPIN: {how} to win one. Spend it later to keep a turn.")
    if rules.prizes:
        lines.append("PRIZE: land while it shows, call a letter that is there, then solve without going bankrupt.")
    if rules.botches:
        lines.append(
            "When Wanna botches turning a solved puzzle, the jackpot grows. If she does it again, the solver is paid."
        )
    if bonus := rules.bonus:
        given = f"is given {' '.join(bonus.given)}, " if bonus.given else ""
        lines.append(
            f"The winner {given}picks {bonus.consonants} consonants and a vowel, "
            f"and tries one more puzzle for {dollars(bonus.jackpot)}" + (" or more." if rules.botches else ".")
        )
    return lines


def page(rules: Rules, plain: bool, hosting: bool = False) -> list[str]:
    return [*rules_page(rules), "", *(WORDS if plain else KEYS), *(("", *HOST) if hosting else ())]
