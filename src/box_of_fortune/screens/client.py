"""A member's end of a table: the view that they have seen, their prompt, and what a typed reply means."""

import re
from typing import Protocol

from ..errors import Refusal
from ..game import events, moves
from ..game.board import HIDDEN, LONGEST, filled, gist
from ..game.rules import WheelRound
from ..play.connection import Connection
from ..puzzles.rules import check_text, tidy, typed_puzzle
from ..table import commands
from ..table.messages import News, Notice, Refused, Said, Update
from ..table.view import Ask, Power, TableView
from ..terminal.console import Console
from . import narration
from .banter import Banter

MOVE_WORDS = {
    **dict.fromkeys(("s", "spin"), "spin"),
    **dict.fromkeys(("v", "vowel", "buy"), "vowel"),
    **dict.fromkeys(("a", "answer", "solve"), "solve"),
    **dict.fromkeys(("w", "wild", "wild card"), "wild"),
}
# S, V and A as the keyboards of other scripts type them, so that nobody has to switch layout for each move.
_SAME_KEYS = {"Cyrillic": str.maketrans("ымф", "sva"), "Greek": str.maketrans("σωα", "sva")}
HOST_WORDS = ("pause", "skip", "accept", "undo", "score")
PARTY_HOST_WORDS = ("pause", "skip", "accept", "reveal", "end")
YES_OR_NO = (Ask.FREE_SPIN, Ask.MYSTERY, Ask.EXPRESS)
LONGEST_ANSWER = 2 * LONGEST  # with every accent spelled out
_LOG_LINES, _CHAT_LINES = 60, 20

Remark = Notice | News | Said | Refused


class Leaving(Exception):
    """The member has asked to leave the table."""


class Face(Protocol):
    """One way of showing a table: a game on a full screen, a game in sentences, or the menu between games."""

    async def show(self, update: Update) -> None:
        """The client still has the view from before; this ends by calling its `shown`."""

    def hear(self, remark: Remark) -> None: ...

    async def take_input(self) -> None:
        """Returns after a key or a line, or when a message comes. Raises Leaving."""


class TableClient:
    """Both faces of a game use this, so that what a reply means is written once."""

    def __init__(self, connection: Connection, table: TableView) -> None:
        self.connection, self.send = connection, connection.send
        self.table, self.game = table, table.game
        self.banter = Banter(table.game_id)
        self.log: tuple[events.Event, ...] = ()  # of this round, and how the last one ended
        self.chat: tuple[str, ...] = ()
        self.force = 5
        self.typed_puzzle = ""
        self._setting_force = False
        self._acknowledged = 0

    def shown(self, update: Update) -> None:
        if update.view.game_id != self.table.game_id:
            self.banter = Banter(update.view.game_id)
        if any(isinstance(event, events.Dealt) for event in update.events):
            self.log = tuple(event for event in self.log if isinstance(event, events.Solved))[-1:]
        self.log = (
            *self.log,
            *(event for event in update.events if not isinstance(event, events.Dealt | events.Turned)),
        )[-_LOG_LINES:]
        self.table, self.game = update.view, update.view.game
        if self.table.serial != self._acknowledged:
            self._acknowledged, self._setting_force = self.table.serial, False
            # A party waits for nobody's screen, and a prompt with no clock and no one else there has nothing to start.
            unhurried = self.table.ask and not (self.table.code or self.table.deadline or self.game.is_race)
            if not (self.table.watching or self.party or unhurried):
                self.send(commands.Shown(self.table.serial))

    def log_lines(self) -> list[str]:
        return [narration.sentence(event, self.game) for event in self.log]

    def heard(self, said: Said) -> None:
        self.chat = (*self.chat, f"{said.name}: {said.text}")[-_CHAT_LINES:]

    @property
    def party(self) -> bool:
        return self.game.rules.is_party

    @property
    def host_words(self) -> tuple[str, ...]:
        """Those that have a key, which is their first letter."""
        return PARTY_HOST_WORDS if self.party else HOST_WORDS[:4]

    @property
    def racers(self) -> list[int]:
        """This member's seats that are still in the race."""
        return [seat for seat in self.table.seats if self.game.is_race and seat in self.game.to_move]

    @property
    def asking(self) -> Ask | None:
        if self.table.ask == Ask.PUZZLE and self.typed_puzzle:
            return Ask.CATEGORY
        return Ask.FORCE if self._setting_force and self.table.ask else self.table.ask

    @property
    def question(self) -> str:
        """The open prompt in words, to follow the addressee's name."""
        assert self.asking
        return narration.question(self.asking, self.game)

    @property
    def addressee(self) -> str:
        if self.racers:
            return self.game.seats[self.racers[0]].name if len(self.table.seats) == 1 else "Anyone"
        return "Host" if self.game.phase == "deal" else self.game.player.name

    @property
    def typing_in_secret(self) -> bool:
        return self.asking == Ask.PUZZLE and bool(self.table.seats)

    @property
    def hosting(self) -> bool:
        return Power.HOST in self.table.powers

    def shows_ticket(self, console: Console) -> bool:
        """A browser keeps a guest's ticket itself. A party's host is on a projector, where anyone could copy it."""
        return bool(self.table.ticket) and not console.page and not (self.party and not self.table.seats)

    @property
    def stood_in_for(self) -> bool:
        return not self.table.stood_in.isdisjoint(self.table.seats)

    def waiting_for(self) -> str:
        table, game = self.table, self.game
        if table.paused:
            return "Waiting for the host to go on."
        if table.near_miss:
            return "Accept that answer, or skip to end the game." if self.hosting else "The host may yet accept that."
        if self.party and game.phase == "deal":
            return "That was the last puzzle." if game.round == game.rules.length else "The next puzzle is coming."
        if self.party and game.is_race and table.seats:
            return "Wrong. Try again in a moment." if self.racers else "You have it! Wait for the others."
        if game.is_race:
            return "" if self.party else "You are out of this toss-up." if table.seats else "Anyone may buzz."
        if game.phase == "deal":
            return "Waiting for the host's puzzle." if table.host_types else ""
        if game.phase == "over":
            return ""
        if game.turn in table.absent - table.stood_in:
            return f"Waiting for {game.player.name} to come back, or a computer will stand in."
        return narration.activity(game)

    def reply(self, text: str, board: str = "", lead_in: str = "") -> None:
        """Raises Refusal, at no cost, for a reply that is none.

        The board is as it was when typing began. The lead-in was typed just before, and may be the answer's start.
        """
        word, seat = text.strip().lower(), next(iter(self.racers), self.game.turn)
        match self.asking:
            case Ask.TOSS_UP if word.partition(" ")[0] in ("", "buzz") or word.isdecimal():
                self._play(moves.Buzz(self._buzzer(word.removeprefix("buzz").strip())))
            case Ask.LETTER if word in ("", "solve", "answer"):
                self._play(moves.Choose(seat, "answer"))
            case Ask.CATEGORY if self.game.categories:
                named = [
                    number
                    for number, name in enumerate(self.game.categories)
                    if word in (str(number + 1), name.lower())
                ]
                self._play(moves.PickCategory(seat, named[0] if named else -1))
            case Ask.MOVE:
                self._choose(MOVE_WORDS.get(word.translate(_SAME_KEYS.get(self.game.alphabet.name, {}))))
            case Ask.FORCE:
                if word and not re.fullmatch(f"[{moves.WEAKEST}-{moves.STRONGEST}]", word):
                    raise Refusal(f"Strength is a digit from {moves.WEAKEST} to {moves.STRONGEST}.")
                self.force = int(word or self.force)
                self._play(moves.Spin(seat, self.force))
            case Ask.VOWEL | Ask.ANSWER if not word and isinstance(self.game.this_round, WheelRound):
                self._play(moves.Choose(seat, "move"))
            case Ask.CONSONANT | Ask.VOWEL | Ask.LETTER | Ask.LETTERS:
                self._play(moves.Call(seat, tidy(text)))
            case Ask.ANSWER | Ask.TOSS_UP:
                answer, board = tidy(text)[:LONGEST_ANSWER], board or self.game.board
                only_blanks = sum(map(str.isalpha, answer)) == board.count(HIDDEN) and any(map(str.isalpha, board))
                likeliest = filled(board, answer, True).upper() if only_blanks else answer
                self._play(moves.Answer(seat, likeliest, (answer, lead_in + answer)))
            case Ask.FREE_SPIN | Ask.MYSTERY | Ask.EXPRESS:
                if word not in ("y", "yes", "n", "no"):
                    raise Refusal("Say yes or no.")
                self._play(moves.Decide(seat, word[0] == "y"))
            case Ask.PUZZLE if self.hosting and word.rpartition(" ")[0] in (
                f"score {each.name.lower()}" for each in self.game.seats
            ):
                self.host_command(word)
            case Ask.PUZZLE:
                self.typed_puzzle = check_text(tidy(text))
            case Ask.CATEGORY:
                if word:
                    self.send(commands.SetPuzzle(typed_puzzle(self.typed_puzzle, *text.split(":", 1))))
                self.typed_puzzle = ""
            case None:
                paused = self.table.paused
                raise Refusal(
                    "The game is paused." if paused else "It is not your turn. " * (not self.party) + self.waiting_for()
                )

    def _buzzer(self, which: str) -> int:
        """At one keyboard, a seat is named by its number there or by its name."""
        for number, seat in enumerate(self.table.seats, 1):
            if which in (str(number), self.game.seats[seat].name.lower()) or (not which and seat in self.racers):
                return seat
        raise Refusal("To buzz, say buzz, with a player's name or number if there are several.")

    def _choose(self, choice: str | None) -> None:
        seat, choices = self.game.turn, self.game.choices
        if choice == "spin" and self.table.setforce and "spin" in choices:
            self._setting_force = True
        elif choice == "spin":
            self._play(moves.Spin(seat))
        elif choice == "wild" and choice in choices:
            self._play(moves.Choose(seat, "consonant"))
        elif choice in ("vowel", "solve"):
            self._play(moves.Choose(seat, "vowel" if choice == "vowel" else "answer"))
        else:
            offered = [{"vowel": "buy a vowel", "wild": "play the wild card"}.get(each, each) for each in choices]
            raise Refusal(f"You can {narration.listed(offered, 'or')}.")

    def _play(self, move: moves.SeatMove) -> None:
        self.send(commands.Play(self.table.serial, move))

    def host_command(self, text: str) -> None:
        word, _, rest = text.strip().lower().partition(" ")
        orders = (
            commands.Pause(),
            commands.Skip(self.table.serial),
            commands.Accept(rest.strip().upper()),
            commands.Undo(),
        )
        if order := dict(zip(HOST_WORDS, orders, strict=False)).get(word):
            self.send(order)
        elif word == "end" and self.party:
            self.send(commands.End())
        elif word == "score":
            name, _, amount = rest.strip().rpartition(" ")
            seats = [number for number, seat in enumerate(self.game.seats) if gist(seat.name) == gist(name)]
            if not seats or not re.fullmatch(r"\$?[0-9][0-9,]{0,8}", amount):
                raise Refusal(f"Give a player's name and their new total, such as {self.game.seats[0].name} 1500.")
            self.send(commands.Correct(seats[0], int(gist(amount))))
        else:
            raise Refusal(
                f"The host can say {narration.listed(list(PARTY_HOST_WORDS if self.party else HOST_WORDS), 'or')}."
            )
