"""The buttons that a browser shows under a game. Each stands for a key that a terminal would take there."""

from ...game.moves import STRONGEST, WEAKEST
from ...game.rules import WheelRound
from ...table.view import Ask, Power
from ...terminal import keys
from ...terminal.page import Button
from ..client import YES_OR_NO, TableClient

YES_AND_NO = [Button("Yes", "y"), Button("No", "n")]
BACK = Button("Back", keys.ESCAPE, "minor")
_MOVES = {
    "spin": Button("Spin", "s"),
    "vowel": Button("Buy a vowel", "v"),
    "wild": Button("Wild card", "w"),
    "solve": Button("Answer", "a", types=True),
}


def for_game(client: TableClient, animating: bool) -> list[Button]:
    table, game = client.table, client.game
    if client.stood_in_for:
        main = [Button("Take over", " ")]
    elif client.asking and not animating:
        main = _for_prompt(client, client.asking)
    elif client.hosting:
        labels = {"pause": "Go on"} if table.paused else {}
        main = [Button(labels.get(word, word.title()), word[0], "item") for word in client.host_words]
        main += [Button("Correct a score", "c", "item", types=True)] * (not client.party)
    else:
        main = [Button("Hurry along", " ", "minor")] * (not client.party and (animating or bool(game.player.level)))
    return [
        *main,
        Button("Help", "?", "tool"),
        Button("Scores" if client.party else "Log", keys.PAGE_UP, "tool"),
        *[Button("Chat", keys.TAB, "tool", types=True)] * (Power.CHAT in table.powers),
        *[Button("Table", "^O", "tool")] * bool(table.code),
        Button("Leave", keys.INTERRUPT, "tool"),
    ]


def _for_prompt(client: TableClient, asking: Ask) -> list[Button]:
    game, alphabet = client.game, client.game.alphabet

    def letters(offered: str) -> list[Button]:
        return [Button(letter, letter * (letter not in game.called), "letter") for letter in offered]

    match asking:
        case Ask.MOVE:
            return [_MOVES[choice] for choice in game.choices]
        case Ask.CONSONANT:
            return letters(alphabet.consonants)
        case Ask.VOWEL:
            return [*letters(alphabet.vowels), BACK]
        case Ask.LETTER:
            return letters(alphabet.letters) + [Button("Solve", keys.ENTER, "letter", types=True)] * game.riding
        case Ask.LETTERS:
            return [
                *letters(alphabet.letters),
                Button("Undo", keys.BACKSPACE, "letter"),
                Button("Done", keys.ENTER, "letter"),
            ]
        case Ask.FORCE:
            digits = map(str, range(WEAKEST, STRONGEST + 1))
            return [*(Button(digit, digit, "letter") for digit in digits), Button("Spin", keys.ENTER, "letter")]
        case Ask.CATEGORY:
            return [Button(name, str(number), "item") for number, name in enumerate(game.categories, 1)]
        case Ask.TOSS_UP if len(client.table.seats) > 1:
            own = enumerate(client.table.seats, 1)
            return [Button(game.seats[seat].name, str(n), types=True) for n, seat in own if seat in client.racers]
        case Ask.TOSS_UP:
            return [Button("Buzz", keys.ENTER * any(map(str.isalpha, game.board)), types=True)]
        case Ask.ANSWER if game.has_final_spin:
            return [BACK._replace(label="Pass")]
        case Ask.ANSWER if isinstance(game.this_round, WheelRound):
            return [BACK]
    return YES_AND_NO if asking in YES_OR_NO else []
