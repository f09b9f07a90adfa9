"""A member's end of a table: the view that they have seen, their prompt, and what a typed reply means."""

import re
from typing import Protocol

from ..errors import Refusal
from ..game import events, moves
from ..game.board import HIDDEN, LONGEST, filled, gist
from ..play.connection import Connection
from ..puzzles.rules import check_text, tidy, typed_puzzle
from ..table import commands
from ..table.messages import News, Notice, Refused, Said, Update
from ..table.view import Ask, Power, TableView
from . import narration
from .banter import Banter

MOVE_WORDS = {
    **dict.fromkeys(("s", "spin"), "spin"),
    **dict.fromkeys(("v", "vowel", "buy"), "vowel"),
    **dict.fromkeys(("a", "answer", "solve"), "solve"),
}
HOST_WORDS = ("pause", "skip", "accept", "undo", "score")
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
        self.log = (*self.log, *(event for event in update.events if not isinstance(event, events.Dealt)))[-_LOG_LINES:]
        self.table, self.game = update.view, update.view.game
        if self.table.serial != self._acknowledged:
            self._acknowledged, self._setting_force = self.table.serial, False
            if not self.table.watching:
                self.send(commands.Shown(self.table.serial))

    def log_lines(self) -> list[str]:
        return [narration.sentence(event, self.game) for event in self.log]

    def heard(self, said: Said) -> None:
        self.chat = (*self.chat, f"{said.name}: {said.text}")[-_CHAT_LINES:]

    @property
    def host_keys(self) -> list[str]:
        return ["[P]ause", "[S]kip", "[A]ccept", "[U]ndo", "[C]orrect"]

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
        return "Host" if self.game.phase == "deal" else self.game.player.name

    @property
    def typing_in_secret(self) -> bool:
        return self.asking == Ask.PUZZLE and bool(self.table.seats)

    @property
    def hosting(self) -> bool:
        return Power.HOST in self.table.powers

    @property
    def stood_in_for(self) -> bool:
        return not self.table.stood_in.isdisjoint(self.table.seats)

    def waiting_for(self) -> str:
        table, game = self.table, self.game
        if table.paused:
            return "Waiting for the host to go on."
        if table.near_miss:
            return "Accept that answer, or skip to end the game." if self.hosting else "The host may yet accept that."
        if game.phase == "deal":
            return "Waiting for the host's puzzle." if table.host_types else ""
        if game.phase == "over":
            return ""
        if game.turn in table.absent - table.stood_in:
            return f"Waiting for {game.player.name} to come back, or a computer will stand in."
        return narration.activity(game)

    def reply(self, text: str) -> None:
        """Raises Refusal, at no cost, for a reply that is none."""
        word, seat = text.strip().lower(), self.game.turn
        match self.asking:
            case Ask.MOVE:
                self._choose(MOVE_WORDS.get(word))
            case Ask.FORCE:
                if word and not re.fullmatch(f"[{moves.WEAKEST}-{moves.STRONGEST}]", word):
                    raise Refusal(f"Strength is a digit from {moves.WEAKEST} to {moves.STRONGEST}.")
                self.force = int(word or self.force)
                self._play(moves.Spin(seat, self.force))
            case Ask.VOWEL | Ask.ANSWER if not word and not self.game.in_bonus:
                self._play(moves.Choose(seat, "move"))
            case Ask.CONSONANT | Ask.VOWEL | Ask.LETTERS:
                self._play(moves.Call(seat, tidy(text)))
            case Ask.ANSWER:
                answer, board = tidy(text)[:LONGEST_ANSWER], self.game.board
                only_blanks = sum(map(str.isalpha, answer)) == board.count(HIDDEN) and any(map(str.isalpha, board))
                self._play(moves.Answer(seat, filled(board, answer).upper() if only_blanks else answer))
            case Ask.FREE_SPIN:
                if word not in ("y", "yes", "n", "no"):
                    raise Refusal("Say yes or no.")
                self._play(moves.SpendFreeSpin(seat, word[0] == "y"))
            case Ask.PUZZLE:
                self.typed_puzzle = check_text(tidy(text))
            case Ask.CATEGORY:
                if word:
                    self.send(commands.SetPuzzle(typed_puzzle(self.typed_puzzle, *text.split(":", 1))))
                self.typed_puzzle = ""
            case None:
                paused = self.table.paused
                raise Refusal("The game is paused." if paused else f"It is not your turn. {self.waiting_for()}")

    def _choose(self, choice: str | None) -> None:
        seat, choices = self.game.turn, self.game.choices
        if choice == "spin" and self.table.setforce and "spin" in choices:
            self._setting_force = True
        elif choice == "spin":
            self._play(moves.Spin(seat))
        elif choice:
            self._play(moves.Choose(seat, "vowel" if choice == "vowel" else "answer"))
        else:
            offered = ["buy a vowel" if each == "vowel" else each for each in choices]
            raise Refusal(f"You can {narration.listed(offered, 'or')}.")

    def _play(self, move: moves.SeatMove) -> None:
        self.send(commands.Play(self.table.serial, move))

    def host_command(self, text: str) -> None:
        word, _, rest = text.strip().lower().partition(" ")
        orders = (commands.Pause(), commands.Skip(self.table.serial), commands.Accept(), commands.Undo())
        if order := dict(zip(HOST_WORDS, orders, strict=False)).get(word):
            self.send(order)
        elif word == "score":
            name, _, amount = rest.strip().rpartition(" ")
            seats = [number for number, seat in enumerate(self.game.seats) if gist(seat.name) == gist(name)]
            if not seats or not re.fullmatch(r"\$?[0-9][0-9,]{0,8}", amount):
                raise Refusal(f"Give a player's name and their new total, such as {self.game.seats[0].name} 1500.")
            self.send(commands.Correct(seats[0], int(gist(amount))))
        else:
            raise Refusal(f"The host can say {narration.listed(list(HOST_WORDS), 'or')}.")
