"""A member's place at a table: which prompt is theirs, and what a typed reply means. Both faces use it."""

import re
from typing import cast, get_args

from ..errors import Refusal
from ..game import moves
from ..game.board import gist
from ..game.moves import Move
from ..game.view import View
from ..play.member import Member, Update
from ..play.table import HostOrder, Table
from ..puzzles.rules import check_text, tidy, typed_puzzle, without_punctuation
from .banter import Banter
from .narration import activity, listed

MOVE_WORDS = {
    "s": "spin",
    "spin": "spin",
    "v": "vowel",
    "vowel": "vowel",
    "buy": "vowel",
    "a": "solve",
    "answer": "solve",
    "solve": "solve",
}
HOST_WORDS = ("pause", "skip", "accept", "undo", "score")


class Place:
    def __init__(self, table: Table, member: Member) -> None:
        self.table, self.member = table, member
        self.view: View = table.current().view
        self.banter = Banter(table.match.id)
        self.ordered = False  # and the table has not yet answered
        self.force = 5
        self._setting_force = False
        self.typed_puzzle = ""

    def shown(self, update: Update) -> None:
        self.view, self.ordered, self._setting_force = update.view, False, False
        self.table.caught_up(self.member, update.serial)

    @property
    def asking(self) -> str:
        """The name of the prompt that is open to this member, if any."""
        view, table = self.view, self.table
        if self.ordered or table.paused or view.phase == "over":
            return ""
        if view.phase == "deal":
            types = self.member.hosting and table.match.host_mode == "types"
            return "" if not types else "category" if self.typed_puzzle else "puzzle"
        if view.turn not in self.member.seats or view.turn in table.away:
            return ""
        return "force" if self._setting_force else view.phase

    @property
    def addressee(self) -> str:
        return "Host" if self.view.phase == "deal" else self.view.player.name

    @property
    def typing_in_secret(self) -> bool:
        return self.asking == "puzzle" and bool(self.member.seats)

    @property
    def runs_the_table(self) -> bool:
        return self.member.hosting and not self.member.seats

    @property
    def stood_in_for(self) -> bool:
        return bool(self.table.away.intersection(self.member.seats))

    def waiting_for(self) -> str:
        view, table = self.view, self.table
        if table.paused:
            return "Waiting for the host to go on."
        if view.phase == "deal":
            return "Waiting for the host's puzzle." if table.match.host_mode == "types" else ""
        if view.phase == "over" or self.ordered:
            return ""
        if view.turn in table.absent() - table.away:
            return f"Waiting for {view.player.name} to come back, or a computer will stand in."
        return activity(view)

    def reply(self, text: str) -> None:
        """Raises Refusal, at no cost, for a reply that is none."""
        word = text.strip().lower()
        match self.asking:
            case "move":
                self._move(MOVE_WORDS.get(word))
            case "force":
                if word and not re.fullmatch(f"[{moves.WEAKEST}-{moves.STRONGEST}]", word):
                    raise Refusal(f"Strength is a digit from {moves.WEAKEST} to {moves.STRONGEST}.")
                self.force = int(word or self.force)
                self.order(moves.Spin(self.force))
            case "vowel" | "answer" if not word and not self.view.in_bonus:
                self.order(moves.Choose("move"))
            case "consonant" | "vowel" | "letters":
                self.order(moves.Call(tidy(text)))
            case "answer":
                self.order(moves.Answer(tidy(text)[:80]))
            case "free spin":
                if word not in ("y", "yes", "n", "no"):
                    raise Refusal("Say yes or no.")
                self.order(moves.SpendFreeSpin(word[0] == "y"))
            case "puzzle":
                self.typed_puzzle = check_text(without_punctuation(text))
            case "category" if not word:
                self.typed_puzzle = ""
            case "category":
                puzzle = typed_puzzle(self.typed_puzzle, text)
                self.typed_puzzle = ""
                self.order(moves.Deal(puzzle))
            case _:
                raise Refusal(
                    "The game is paused." if self.table.paused else f"It is not your turn. {self.waiting_for()}"
                )

    def _move(self, choice: str | None) -> None:
        if choice == "spin" and self.table.match.settings.setforce and "spin" in self.view.choices:
            self._setting_force = True
        elif choice:
            self.order(moves.Spin() if choice == "spin" else moves.Choose("vowel" if choice == "vowel" else "answer"))
        else:
            raise Refusal(f"You can {listed(['buy a vowel' if c == 'vowel' else c for c in self.view.choices], 'or')}.")

    def host_command(self, text: str) -> None:
        word, _, rest = text.strip().lower().partition(" ")
        if word in get_args(HostOrder):
            self.order(cast(HostOrder, word))
        elif word == "skip":
            self.order(moves.Skip())
        elif word == "score":
            name, _, amount = rest.strip().rpartition(" ")
            seats = [number for number, seat in enumerate(self.view.seats) if gist(seat.name) == gist(name)]
            if not seats or not re.fullmatch(r"\$?[0-9][0-9,]{0,8}", amount):
                raise Refusal(f"Give a player's name and their new total, such as {self.view.seats[0].name} 1500.")
            self.order(moves.SetTotal(seats[0], int(gist(amount))))
        else:
            raise Refusal(f"The host can say {listed(list(HOST_WORDS), 'or')}.")

    def order(self, order: Move | HostOrder) -> None:
        self.ordered = True
        self.table.order(self.member, order)
