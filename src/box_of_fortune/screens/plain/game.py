"""A game in sentences."""

import math
import time
from contextlib import suppress

from ...errors import Refusal
from ...game import events
from ...game.board import HIDDEN, gist
from ...game.view import View
from ...table import commands
from ...table.messages import Refused, Said, Update
from ...table.view import Ask, Power
from ...terminal.console import InputEnded
from ...text import as_sentence, count, dollars
from .. import help, narration
from ..client import Leaving, Remark, TableClient
from .ui import QUIT, PlainUi

_ASIDES = ("read", "scores", "help", "?", "quit", QUIT)


class PlainGame:
    """The face of a game that prints what happens and reads a line at each prompt."""

    def __init__(self, ui: PlainUi, client: TableClient) -> None:
        self._ui, self._client = ui, client
        self._board = ""  # as last printed
        self._introduced: Ask | None = None  # the prompt whose question has been printed
        self._listening = False  # the prompt between turns is showing

    async def show(self, update: Update) -> None:
        ui, client, view = self._ui, self._client, update.view.game
        live = bool(update.events) and all(isinstance(event, events.Live) for event in update.events)
        if update.view.serial != client.table.serial and not (live and view.phase == client.game.phase):
            self._introduced, self._listening = None, False
        if live and view.board != self._board:  # the category has been said, and time is short
            self._board = view.board
            ui.add(f"Puzzle: {view.board}")
        client.shown(update)
        if not update.events and view.round and not self._board:
            ui.add(f"{narration.round_title(view)}.", *self._scores())
        for event in update.events:
            ui.add(*filter(None, [narration.sentence(event, view)]))
            if isinstance(event, events.Dealt):
                self._board = ""
                if event.prize:
                    ui.add(f"{narration.prize_offer(event.prize)} {event.prize.description}")
            if isinstance(event, events.Solved | events.Unsolved | events.Revealed):
                self._print_board(view)
            if exchange := client.banter.about(event, view):
                spoken = ((exchange.speaker, exchange.line), ("Wanna", exchange.wanna))
                ui.add(*(f'{speaker}: "{line}"' for speaker, line in spoken if line))
        if not (view.hits and view.player.level and self._board):  # a computer's turn ends with one board
            self._print_board(view)
        if client.party and any(isinstance(event, events.Revealed) for event in update.events):
            ui.add("Standings:", *self._scores())
        elif view.phase == "deal" and update.events and not client.party:
            ui.add("Totals: " + ", ".join(f"{seat.name} {dollars(seat.total)}" for seat in view.seats) + ".")

    def _print_board(self, view: View) -> None:
        if view.board == self._board or not view.board:
            return
        new, self._board = not self._board, view.board
        self._ui.add(f"Category: {view.category}", *[f"Clue: {view.clue}"] * bool(view.clue), f"Puzzle: {view.board}")
        if new and HIDDEN in view.board and not self._client.party and (answer := self._client.table.answer):
            self._ui.add(f"For the host only, the answer is {answer}.")

    def _scores(self, most: int = 5) -> list[str]:
        client, view = self._client, self._client.game
        if not client.party:
            return _money(view)
        return narration.party_standings(view, most) + [narration.own_place(view, seat) for seat in client.table.seats]

    def hear(self, remark: Remark) -> None:
        if isinstance(remark, Said):
            self._ui.add(f"{remark.name} says: {remark.text}")
        else:
            self._ui.add(remark.reason if isinstance(remark, Refused) else remark.text)

    async def take_input(self) -> None:
        if (line := await self._next_line()) is None:
            return
        if line.strip().lower() in ("quit", QUIT) and self._is_aside(line):
            raise Leaving
        try:
            self._obey(line)
        except Refusal as refusal:
            self._ui.add(as_sentence(str(refusal)))

    async def _next_line(self) -> str | None:
        """Returns None when something has happened instead."""
        ui, client = self._ui, self._client
        if asking := client.asking:
            self._listening = False
            self._introduce(asking)
            return await ui.read_line(asking, self._has_news, secret=client.typing_in_secret)
        if self._should_listen():
            if not self._listening and self._waits_on_a_person():
                ui.add(client.waiting_for())
            self._listening = True
            with suppress(InputEnded):  # a watcher needs no keys
                return await ui.read_line("host" if client.hosting else "wait", self._has_news)
        else:
            ui.flush()
            await ui.console.wakeup.wait()
        return None

    def _has_news(self) -> bool:
        return bool(self._client.connection.inbox)

    def _waits_on_a_person(self) -> bool:
        client, view = self._client, self._client.game
        return bool(client.waiting_for()) and (view.phase == "deal" or client.table.paused or not view.player.level)

    def _should_listen(self) -> bool:
        """Between turns. A move that was typed before the wait began is kept for the next turn."""
        client, ahead = self._client, self._ui.typed_ahead()
        if ahead == QUIT:
            return True
        if client.racers and not client.table.paused:  # paying for a wrong answer; the next one is kept
            return False
        if not (client.hosting or client.stood_in_for or self._waits_on_a_person()):
            return False
        if ahead is None:
            return not self._ui.console.ended
        return self._listening or client.hosting or client.stood_in_for or self._is_aside(ahead)

    def _is_aside(self, line: str) -> bool:
        client, word = self._client, line.strip().lower()
        if client.asking in (Ask.PUZZLE, Ask.CATEGORY) and not client.game.categories:
            return line == QUIT
        if client.asking in (Ask.ANSWER, Ask.TOSS_UP) and len(gist(word)) == len(
            gist(client.game.board.replace(HIDDEN, "X"))
        ):
            return False  # HELP or SAY CHEESE may be the answer
        at_tables = word.partition(" ")[0] in ("say", "kick") and " " in word
        at_tables |= word == "report" or (word == "chat" and Power.LEAD in client.table.powers)
        if client.asking == Ask.ANSWER and word.startswith("kick ") and word[5:].upper() not in client.table.ejectable:
            return False  # KICK THE BUCKET is a guess
        return word in _ASIDES or (at_tables and bool(client.table.code))

    def _obey(self, line: str) -> None:
        ui, client = self._ui, self._client
        word = line.strip().lower()
        if client.stood_in_for:
            client.send(commands.ComeBack())
        elif client.party and client.hosting and word in ("reveal", "answer"):
            ui.add(
                f"The answer is {client.table.answer}.",
                *(f"{name} said {text}." for name, text in client.table.guesses),
            )
        elif not self._is_aside(line):
            act = client.host_command if client.hosting and not client.asking else client.reply
            act(line)
        elif word == "read":
            ui.add(*_spelled_out(client.game))
        elif word == "scores":
            ui.add(*self._scores(len(client.game.seats)))
        elif word == "chat":
            client.send(commands.SwitchChat())
        elif word == "report":
            client.send(commands.Complain())
        elif word.startswith("kick "):
            client.send(commands.Eject(word[5:]))
        elif word.startswith("say "):
            client.send(commands.Say(line.strip()[4:]))
        else:
            ui.add(*filter(None, help.page(client.game.rules, plain=True, hosting=client.hosting)))

    def _introduce(self, asking: Ask) -> None:
        if self._introduced == asking:
            return
        self._introduced = asking
        client, table, view = self._client, self._client.table, self._client.game
        line = f"{client.addressee}, {client.question}"
        if asking == Ask.MOVE:
            line += f" {narration.listed(list(view.choices), 'or')}. You have {dollars(view.player.money)}"
            line += f" and {count(view.tries, 'miss', 'misses')} left." if view.tries else "."
        elif view.categories:
            line += " " + narration.categories(view)
        elif asking == Ask.TOSS_UP:
            line = f"{client.addressee}, type buzz or the answer." + " Put a name after buzz." * (len(table.seats) > 1)
        elif line.endswith(":"):
            line = line[:-1] + "."
        alphabet = view.alphabet
        offered = {
            Ask.CONSONANT: alphabet.consonants,
            Ask.VOWEL: alphabet.vowels,
            Ask.LETTERS: alphabet.letters,
            Ask.LETTER: alphabet.letters,
        }
        if kind := offered.get(asking):
            line += f" Not called: {' '.join(letter for letter in kind if letter not in view.called)}."
        if table.deadline:
            seconds = max(min(table.time_limit, math.ceil(table.deadline - time.time())), 0)
            line += f" You have {count(seconds, 'second')}."
        self._ui.add(line)


def _money(view: View) -> list[str]:
    lines = []
    for seat in view.seats:
        extras = (
            ([count(seat.free_spins, "free spin")] if seat.free_spins else [])
            + (["the prize"] if seat.has_prize else [])
            + ["the wild card"] * seat.wild_card
        )
        held = f", and {narration.listed(extras)}" if extras else ""
        lines.append(f"{seat.name}: {dollars(seat.money)} this round, {dollars(seat.total)} in total{held}.")
    return lines + ([f"The jackpot is {dollars(view.jackpot)}."] if view.jackpot else [])


def _spelled_out(view: View) -> list[str]:
    spoken = {HIDDEN: "blank", "'": "apostrophe", "-": "hyphen", "&": "ampersand", ",": "comma", ".": "period"}
    words = view.board.split()
    lines = [f"{view.category}, {count(len(words), 'word')}.", *[f"Clue: {view.clue}"] * bool(view.clue)]
    for number, word in enumerate(words, 1):
        letters = count(sum(character == HIDDEN or character.isalpha() for character in word), "letter")
        lines.append(f"Word {number}, {letters}: {', '.join(spoken.get(character, character) for character in word)}.")
    return [*lines, f"Called: {' '.join(sorted(view.called)) or 'nothing yet'}."]
