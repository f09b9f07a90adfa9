"""A game in sentences."""

import math
import time

from ...errors import Refusal
from ...game import events
from ...game.board import ALPHABET, CONSONANTS, HIDDEN, VOWELS, gist
from ...game.view import View
from ...play.member import Closed, Message, Notice, Rejected, Said, Update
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
        self._kept = False  # the lines now typed ahead came before this wait, and are for the next turn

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
        ui, place = self._ui, self._place
        view, console = place.view, ui.console

        def news() -> bool:
            return bool(place.member.inbox)

        if asking := place.asking:
            self._kept = False
            self._introduce(asking)
            return await ui.read_line(asking, news, secret=place.typing_in_secret)
        ahead = ui.typed_ahead()
        self._kept |= ahead is not None and self._introduced != "wait"
        on_a_person = (
            not place.ordered
            and bool(place.waiting_for())
            and (view.phase == "deal" or place.table.paused or not view.player.level)
        )
        listening = not place.ordered and (place.runs_the_table or place.stood_in_for or on_a_person)
        held = ahead is not None and self._kept and not (self._is_aside(ahead) or place.runs_the_table)
        if ahead == QUIT or (listening and not held and (ahead is not None or not console.ended)):
            if self._introduced != "wait" and on_a_person:
                ui.add(place.waiting_for())
            self._introduced = "wait"
            try:
                return await ui.read_line("host" if place.runs_the_table else "wait", news)
            except InputEnded:  # a watcher needs no keys
                return None
        ui.flush()
        await console.bell.wait()
        return None

    def _is_aside(self, line: str) -> bool:
        word = line.strip().lower()
        if self._place.asking in ("puzzle", "category"):
            return line == QUIT
        if self._place.asking == "answer":  # HELP may be the answer
            return word in _ASIDES and len(gist(word)) != len(gist(self._place.view.board.replace(HIDDEN, "X")))
        return (
            word in _ASIDES
            or word.startswith("say ")
            or (word == "chat" and self._place.member is self._place.table.leader)
        )

    def _obey(self, line: str) -> None:
        ui, place = self._ui, self._place
        word = line.strip().lower()
        if place.stood_in_for:
            place.table.come_back(place.member)
        elif not self._is_aside(line):
            place.host_command(line) if place.runs_the_table and not place.asking else place.reply(line)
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
                self._introduced = ""
            case Rejected(reason):
                self._place.ordered = False
                self._ui.add(reason)
            case Notice(text):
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
        extras = [count(seat.free_spins, "free spin")] * bool(seat.free_spins) + ["the prize"] * seat.has_prize
        held = f", and {narration.listed(extras)}" if extras else ""
        lines.append(f"{seat.name}: {dollars(seat.money)} this round, {dollars(seat.total)} in total{held}.")
    return lines + [f"The jackpot is {dollars(view.jackpot)}."] * bool(view.jackpot)


def _spelled_out(view: View) -> list[str]:
    spoken = {HIDDEN: "blank", "'": "apostrophe", "-": "hyphen", "&": "ampersand"}
    words = view.board.split()
    lines = [f"{view.category}, {count(len(words), 'word')}."]
    for number, word in enumerate(words, 1):
        letters = count(sum(character in ALPHABET + HIDDEN for character in word), "letter")
        lines.append(f"Word {number}, {letters}: {', '.join(spoken.get(character, character) for character in word)}.")
    return [*lines, f"Called: {' '.join(sorted(view.called)) or 'nothing yet'}."]
