"""A game in sentences."""

import math
import time
from contextlib import suppress

from ...errors import Refusal
from ...game import events
from ...game.board import ALPHABET, CONSONANTS, HIDDEN, VOWELS, gist
from ...game.view import View
from ...play.member import Closed, Message, News, Notice, Rejected, Said, Update
from ...terminal.console import InputEnded
from ...text import as_sentence, count, dollars
from .. import help, narration
from ..place import Place
from .ui import QUIT, PlainUi

_ASIDES = ("read", "scores", "help", "?", "quit", QUIT)


class PlainGame:
    def __init__(self, ui: PlainUi, place: Place) -> None:
        self._ui, self._place = ui, place
        self._board = ""  # as last printed
        self._introduced = ""  # the prompt whose question has been printed
        self._listening = False  # the prompt between turns is showing

    async def attend(self) -> Closed | None:
        """Until the table closes, or None if the member leaves first."""
        ui, inbox = self._ui, self._place.member.inbox
        while True:
            while inbox:
                if isinstance(message := inbox.popleft(), Closed):
                    return message
                self._receive(message)
            line = await self._next_line()
            if line is None:
                continue
            if line.strip().lower() in ("quit", QUIT) and self._is_aside(line):
                return None
            try:
                self._obey(line)
            except Refusal as refusal:
                ui.add(as_sentence(str(refusal)))

    async def _next_line(self) -> str | None:
        """None when something has happened instead."""
        ui, place = self._ui, self._place
        if asking := place.asking:
            self._listening = False
            self._introduce(asking)
            return await ui.read_line(asking, self._has_news, secret=place.typing_in_secret)
        if self._should_listen():
            if not self._listening and self._waits_on_a_person():
                ui.add(place.waiting_for())
            self._listening = True
            with suppress(InputEnded):  # a watcher needs no keys
                return await ui.read_line("host" if place.runs_the_table else "wait", self._has_news)
        else:
            ui.flush()
            await ui.console.wakeup.wait()
        return None

    def _has_news(self) -> bool:
        return bool(self._place.member.inbox)

    def _waits_on_a_person(self) -> bool:
        place, view = self._place, self._place.view
        return bool(place.waiting_for()) and (view.phase == "deal" or place.table.paused or not view.player.level)

    def _should_listen(self) -> bool:
        """Between turns. A move that was typed before the wait began is kept for the next turn."""
        place, ahead = self._place, self._ui.typed_ahead()
        if ahead == QUIT:
            return True
        if place.ordered or not (place.runs_the_table or place.stood_in_for or self._waits_on_a_person()):
            return False
        if ahead is None:
            return not self._ui.console.ended
        return self._listening or place.runs_the_table or place.stood_in_for or self._is_aside(ahead)

    def _is_aside(self, line: str) -> bool:
        place, word = self._place, line.strip().lower()
        if place.asking in ("puzzle", "category"):
            return line == QUIT
        if place.asking == "answer" and len(gist(word)) == len(gist(place.view.board.replace(HIDDEN, "X"))):
            return False  # HELP or SAY CHEESE may be the answer
        chat = word.startswith("say ") or (word == "chat" and place.member is place.table.leader)
        return word in _ASIDES or (chat and bool(place.table.match.code))

    def _obey(self, line: str) -> None:
        ui, place = self._ui, self._place
        word = line.strip().lower()
        if place.stood_in_for:
            place.table.come_back(place.member)
        elif not self._is_aside(line):
            act = place.host_command if place.runs_the_table and not place.asking else place.reply
            act(line)
        elif word == "read":
            ui.add(*_spelled_out(place.view))
        elif word == "scores":
            ui.add(*_money(place.view))
        elif word == "chat":
            place.table.switch_chat()
        elif word.startswith("say "):
            place.table.say(place.member, line.strip()[4:])
        else:
            ui.add(*filter(None, help.page(place.view.rules, plain=True, hosting=place.runs_the_table)))

    def _introduce(self, asking: str) -> None:
        if self._introduced == asking:
            return
        self._introduced = asking
        place, view = self._place, self._place.view
        line = f"{place.addressee}, {narration.question(asking, view)}"
        if asking == "move":
            line += f": {narration.listed(list(view.choices), 'or')}. You have {dollars(view.player.money)}"
            line += f" and {count(view.tries, 'miss', 'misses')} left" if view.tries else ""
        line += "?" if asking in ("vowel", "free spin", "force") else "."
        if kind := {"consonant": CONSONANTS, "vowel": VOWELS, "letters": ALPHABET}.get(asking):
            line += f" Not called: {' '.join(letter for letter in kind if letter not in view.called)}."
        if deadline := place.table.match.deadline:
            line += (
                " You have "
                f"{count(max(min(place.table.match.time_limit(), math.ceil(deadline - time.time())), 0), 'second')}."
            )
        self._ui.add(line)

    def _receive(self, message: Message) -> None:
        match message:
            case Update():
                self._narrate(message)
                self._place.shown(message)
                self._introduced, self._listening = "", False
            case Rejected(reason):
                self._place.ordered = False
                self._ui.add(reason)
            case Notice(text) | News(text):
                self._ui.add(text)
            case Said(name, text):
                self._ui.add(f"{name} says: {text}")

    def _narrate(self, update: Update) -> None:
        ui, place, view = self._ui, self._place, update.view
        if not update.events and view.round and not self._board:
            ui.add(f"{narration.round_title(view)}.", *_money(view))
        for event in update.events:
            ui.add(narration.sentence(event, view))
            if isinstance(event, events.Dealt):
                self._board = ""
                if event.prize:
                    ui.add(f"{narration.prize_offer(event.prize)} {event.prize.description}")
            if isinstance(event, events.Solved | events.Unsolved):
                self._print_board(view)
            if exchange := place.banter.about(event, view):
                spoken = ((exchange.speaker, exchange.line), ("Wanna", exchange.wanna))
                ui.add(*(f'{speaker}: "{line}"' for speaker, line in spoken if line))
        self._print_board(view)
        if view.phase == "deal" and update.events:
            ui.add("Totals: " + ", ".join(f"{seat.name} {dollars(seat.total)}" for seat in view.seats) + ".")

    def _print_board(self, view: View) -> None:
        if view.board == self._board:
            return
        new, self._board = not self._board, view.board
        self._ui.add(f"Category: {view.category}", f"Puzzle: {view.board}")
        if new and HIDDEN in view.board and (answer := self._place.table.answer_for(self._place.member)):
            self._ui.add(f"For the host only, the answer is {answer}.")


def _money(view: View) -> list[str]:
    lines = []
    for seat in view.seats:
        extras = ([count(seat.free_spins, "free spin")] if seat.free_spins else []) + (
            ["the prize"] if seat.has_prize else []
        )
        held = f", and {narration.listed(extras)}" if extras else ""
        lines.append(f"{seat.name}: {dollars(seat.money)} this round, {dollars(seat.total)} in total{held}.")
    return lines + ([f"The jackpot is {dollars(view.jackpot)}."] if view.jackpot else [])


def _spelled_out(view: View) -> list[str]:
    spoken = {HIDDEN: "blank", "'": "apostrophe", "-": "hyphen", "&": "ampersand"}
    words = view.board.split()
    lines = [f"{view.category}, {count(len(words), 'word')}."]
    for number, word in enumerate(words, 1):
        letters = count(sum(character in ALPHABET + HIDDEN for character in word), "letter")
        lines.append(f"Word {number}, {letters}: {', '.join(spoken.get(character, character) for character in word)}.")
    return [*lines, f"Called: {' '.join(sorted(view.called)) or 'nothing yet'}."]
