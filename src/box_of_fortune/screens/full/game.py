"""A game on a full screen: plays the table's updates, and sends keys to the prompt, the chat or the host's orders."""

import math
import time
from collections.abc import Awaitable
from functools import partial
from typing import Protocol, TypeVar

from ...errors import Refusal
from ...game import events
from ...game.rules import PartyRound, TossUp
from ...table import commands
from ...table.messages import News, Notice, Refused, Said, Update
from ...table.view import Ask, Editable, TableView
from ...terminal import keys
from ...text import as_sentence, one_cell_each
from .. import help, narration
from ..client import MOVE_WORDS, Leaving, Remark, TableClient
from . import buttons, palette
from .animations import Animation, summary
from .aside import Aside
from .footer import Footer
from .frame_timer import FrameTimer
from .pace import Frames, Pace
from .picture import GamePicture, draw_text
from .prompt import Prompt
from .ui import FullUi
from .word_guard import WordGuard

T = TypeVar("T")

_MOST_BEHIND = 3  # animations; a screen further behind than this skips them
_ROUTINE = events.Spun, events.Called, events.LostTurn, events.WrongAnswer, events.Exhausted  # draw over nothing


class Detours(Protocol):
    """The other screens that can be reached from a game."""

    async def mend(self, editable: Editable | None) -> None: ...

    async def table_menu(self, table: TableView) -> commands.Command | None: ...

    async def party_order(self, word: str, table: TableView) -> commands.Command | None: ...

    def way_in(self, table: TableView) -> str:
        """Returns the link or the command that joins this table."""


class FullGame:
    """The face of a game that draws the wheel, the board and the cast."""

    def __init__(self, ui: FullUi, client: TableClient, detours: Detours, guest: bool) -> None:
        self._ui, self._client, self._detours, self._guest = ui, client, detours, guest
        self._picture = GamePicture(ui.display, client.game, ui.settings.higuage, bool(client.table.code))
        self._prompt: Prompt | None = None
        self._aside = Aside(ui, self._picture, client)
        self._footer = Footer(self._picture, client, ui)
        self._guard = WordGuard()
        self._pace = Pace()
        self._revealed = False  # a party's host has asked to see this puzzle's answer
        self._order = ""  # a party's host's, which needs a menu
        self._stale = True  # the lines below the message need drawing
        self._draw()

    # Messages

    def hear(self, remark: Remark) -> None:
        match remark:
            case Refused(reason):
                self._complain(reason)
            case Notice(text):
                self._footer.add_notice(text)
            case News(text):
                self._footer.add_news(text)
            case Said():
                self._footer.add_chat()
        self._stale = True

    async def show(self, update: Update) -> None:
        client, picture = self._client, self._picture
        before, after, was_asked = client.game, update.view.game, bool(client.asking)
        if update.view.serial != client.table.serial and not (client.hosting and self._guard.held.lower() != "s"):
            self._guard.release()  # it was meant for a turn that is over
        if update.events and all(isinstance(event, events.Live) for event in update.events):
            self._show_live(update)
            return
        self._revealed &= after.round == before.round
        if update.events and not isinstance(update.events[0], events.Corrected):  # that leaves an answer half typed
            await self._animate(update)
        if update.events:
            picture.message = summary(update.events, after, self._picture.message_room)
        elif after.turn != before.turn or after.called != before.called:  # undone
            picture.message, picture.exchange = "", None
        self._footer.retire()
        client.shown(update)
        if client.asking and not was_asked and not after.is_race:
            self._recall_computers()
            if client.table.code:
                self._ui.beep()
        # Where attributes take a cell, a spin that is skipped leaves its light on the wheel.
        tidy = not self._ui.display.profile.field_attributes
        self._draw(intact=tidy and all(isinstance(event, _ROUTINE) for event in update.events))

    def _show_live(self, update: Update) -> None:
        """With no animation, and drawing only what a race changes: a party has hundreds of screens."""
        client, picture, before = self._client, self._picture, self._client.game
        client.shown(update)
        projected = client.party and client.hosting  # which is no place to say who was wrong
        if not projected and (said := summary(update.events, client.game, picture.message_room)):
            picture.say(said, palette.ACCENT)
        if not isinstance(update.events[0], events.Turned) and not client.hosting:
            self._ui.beep()
        if picture.outdated or not client.party:
            self._draw()
            return
        picture.change_tiles(client.game.board)
        picture.letters(client.game)
        if client.game.seats != before.seats:
            picture.podiums(client.game)
        if self._prompt and client.asking:
            self._prompt.draw_field()

    def _recall_computers(self) -> None:
        """They play quickly, so what they did since a person last moved stays up to be read."""
        game, since = self._client.game, []
        for event in reversed(self._client.log):
            if (seat := getattr(event, "seat", None)) is not None and not game.seats[seat].level:
                break
            since.append(event)
        if brief := narration.in_brief(reversed(since), game):
            self._picture.message = (
                brief if len(brief) <= (room := self._picture.message_room) else "..." + brief[3 - room :]
            )

    async def _animate(self, update: Update) -> None:
        ui, client, before = self._ui, self._client, self._client.game
        self._prompt = None
        if self._picture.outdated:
            self._draw()
        self._picture.change_tiles(before.board)  # without what was typed into it
        if not (client.stood_in_for or client.hosting):
            playing = before.player.level and before.phase != "deal" and not before.is_race
            hurry = "" if ui.touch else " Space hurries it along."
            self._draw_status(f"{before.player.name} is playing.{hurry}" if playing else "")
        ui.display.cursor = None
        self._offer_buttons(animating=True)
        inbox = client.connection.inbox
        if sum(isinstance(message, Update) and bool(message.events) for message in inbox) < _MOST_BEHIND:
            animation = Animation(self._picture, before, update.view.game, client.banter, ui.beep, client.table.drag)
            await self._play(self._pace.apply(animation.play(update.events), before), update.view.ask == Ask.ANSWER)

    async def _play(self, frames: Frames, answer_follows: bool) -> None:
        """A key skips it. Unless it may be the start of an answer, it is not kept for the next prompt."""
        ui = self._ui
        speed = max(ui.settings.speed, 1) if self._client.table.code else ui.settings.speed
        with FrameTimer(frames, speed, self._show_frame, ui.console.wakeup) as timer:
            while (
                timer.running and not self._picture.outdated and not (ui.console.keys and self._skipped(answer_follows))
            ):
                await ui.console.wakeup.wait()

    def _show_frame(self) -> None:
        if self._aside.field:
            self._aside.draw()
        self._ui.display.flush()

    def _skipped(self, answer_follows: bool) -> bool:
        client, skipped = self._client, False
        while (key := self._ui.next_key()) is not None:
            if key in (keys.INTERRUPT, "?", "^O", keys.PAGE_UP) and not self._aside.field:
                self._ui.console.keys.insert(0, key)
                return True
            if client.stood_in_for and not client.connection.busy:
                client.send(commands.ComeBack())
            if self._pressed_aside(key):
                continue
            skipped = True
            begins_answer = answer_follows and (client.party or key == keys.PASTE or (len(key) == 1 and key.isalnum()))
            if begins_answer or (client.hosting and key != " "):  # a host's may be an order
                self._ui.console.keys.insert(0, key)
                break
            self._guard.skipped(key, time.monotonic())
            if key == " " and client.game.phase == "move" and not client.game.player.level:
                break  # a quick player's letter may be here already
        if skipped:
            self._pace.hurry()
        else:
            self._offer_buttons(animating=True)
            self._show_frame()
        return skipped

    # Keys

    async def take_input(self) -> None:
        ui, client, guard = self._ui, self._client, self._guard
        self._retire()
        if (self._stale and not ui.console.keys) or (self._prompt.asking if self._prompt else None) != client.asking:
            self._draw_lines()
        seconds = min(self._footer.keep_time(), guard.due - time.monotonic())
        key = await ui.key(None if seconds == math.inf else max(seconds, 0))
        try:
            if key is not None:
                await self._take_key(key)
            elif guard.due <= time.monotonic():
                self._act(guard.release())
            if order := self._order:
                self._order = ""
                await self._give_order(order)
        except Refusal as refusal:
            if self._prompt and self._prompt.asking not in (Ask.PUZZLE, Ask.CATEGORY):  # those are worth mending
                self._prompt.clear()
            self._draw()
            self._complain(as_sentence(str(refusal)))

    async def _give_order(self, word: str) -> None:
        """The party waits while the host's menu is open, so that what they choose is still what they saw."""
        client, was_paused = self._client, self._client.table.paused
        if word == "accept" and client.game.is_race and not self._revealed:
            raise Refusal("Near misses would give it away. Wait until it is over, or reveal it first.")
        if not was_paused:
            client.send(commands.Pause())
        if command := await self._cover(self._detours.party_order(word, client.table)):
            client.send(command)
        if not (was_paused or isinstance(command, commands.End)):
            client.send(commands.Pause())

    async def _take_key(self, key: str) -> None:
        ui, client, prompt = self._ui, self._client, self._prompt
        if prompt:
            self._footer.dismiss_notices()
            self._retire()
        if client.stood_in_for and key != keys.INTERRUPT:
            client.send(commands.ComeBack())
            self._guard.skipped(key, time.monotonic())
        elif self._pressed_aside(key):
            pass
        elif key == keys.INTERRUPT:
            await self._leave()
        elif key == "?" and (isinstance(key, keys.Tapped) or not (prompt and prompt.field and prompt.field.text)):
            notices = ["NOTICES", *client.table.notices, ""] if client.table.notices else []
            await self._cover(ui.show("Help", notices + help.page(client.game.rules, False, client.hosting, ui.touch)))
        elif key == keys.PAGE_UP:
            lines = client.log_lines()[::-1] or ["Nothing has happened yet."]
            lines = narration.party_standings(client.game, len(client.game.seats)) if client.party else lines
            clue, chat = [f"Clue: {client.game.clue}", ""] * bool(client.game.clue), ["CHAT", *client.chat[:-6:-1], ""]
            await self._cover(
                ui.show(
                    "Standings" if client.party else "This round, latest first", clue + chat * bool(client.chat) + lines
                )
            )
        elif key == "^E":
            await self._cover(self._detours.mend(client.table.editable))
        elif key == "^O" and client.table.code:
            if command := await self._cover(self._detours.table_menu(client.table)):
                client.send(command)
        else:
            self._guard_key(key)

    async def _cover(self, page: Awaitable[T]) -> T:
        self._guard.release()
        result = await page
        self._ui.display.clear(self._ui.display.area)
        self._draw()
        return result

    def _guard_key(self, key: str) -> None:
        client, prompt, guard, now = self._client, self._prompt, self._guard, time.monotonic()
        if prompt and prompt.asking == Ask.TOSS_UP:
            self._buzz(key)
            return
        racing = prompt and prompt.asking == Ask.ANSWER and isinstance(client.game.this_round, TossUp | PartyRound)
        if racing or isinstance(key, keys.Tapped):  # a button is never part of a word
            self._act(key)
            return
        if prompt and (prompt.field or prompt.asking == Ask.FORCE):
            self._act(guard.typed(key, now, prompt.field.text if prompt.field else "") or "")
            return
        harmless: tuple[str, ...] = (
            {Ask.MOVE: ("a", "v"), Ask.FREE_SPIN: ("y", "n"), Ask.CATEGORY: ("1", "2", "3")}.get(prompt.asking, ())
            if prompt
            else ()
        )
        # Someone who is only looking on has no move to guard.
        harmless = harmless if prompt else ("p",) if client.hosting else (key.lower(),)
        first, *rest = guard.press(key, now, harmless, client.asking in (Ask.CONSONANT, Ask.VOWEL, Ask.LETTER)) or [""]
        self._ui.console.keys[:0] = rest  # a Space that has released a letter also skips what follows
        self._stale = True
        if guard.is_puzzled and prompt:
            self._picture.complain(
                "Press just one key here." + " To solve, press A first." * (prompt.asking == Ask.MOVE)
            )
        self._act(first)

    def _buzz(self, key: str) -> None:
        """A letter buzzes and begins the answer. Space buzzes only once a letter shows, as it also hurries a deal."""
        client = self._client
        if len(client.table.seats) > 1:
            if key.isdecimal():
                client.reply(key)
        elif (len(key) == 1 and key != " ") or key == keys.PASTE:
            self._ui.console.keys.insert(0, key)
            client.reply("buzz")
        elif key in (" ", keys.ENTER) and any(map(str.isalpha, client.game.board)):
            client.reply("buzz")

    def _obey_host(self, key: str) -> None:
        client = self._client
        # P is obeyed at once, so the word `pause` has been obeyed by the time that it ends.
        word = next((word for word in client.host_words if key in (word[0], word) and key != "pause"), "")
        if word == "reveal":
            self._revealed = not self._revealed
        elif word in ("accept", "end") and client.party:
            self._order = word
        elif word:
            client.host_command(word)
        self._stale = True

    def _act(self, key: str) -> None:
        """Takes a key, or a whole word that was typed in place of its key."""
        client, prompt = self._client, self._prompt
        if not key:
            return
        if not prompt:
            if client.hosting:
                self._obey_host(key.lower())
            elif key != " " and client.table.seats and client.waiting_for() and not client.game.player.level:
                self._complain("Not yet." if client.party else "It is not your turn.")
        elif len(key) > 1 and key.islower():
            at_move = prompt.asking == Ask.MOVE and key in MOVE_WORDS and key != "vowel"  # its V has been acted on
            if at_move or (prompt.asking, key) in ((Ask.LETTER, "solve"), (Ask.MYSTERY, "yes"), (Ask.EXPRESS, "yes")):
                client.reply(key)
        elif (reply := prompt.press(key)) is not None:
            self._stale = True
            client.reply(reply, prompt.board)
            prompt.clear()
            if prompt.asking in (Ask.PUZZLE, Ask.CATEGORY):
                shown = client.typed_puzzle and not client.table.seats
                self._picture.message = f"The puzzle is {client.typed_puzzle}." if shown else ""
            self._picture.say(self._picture.message)
        elif prompt.asking == Ask.FORCE:
            self._picture.gauge(client.force)

    async def _leave(self) -> None:
        ui = self._ui
        if not self._guest or self._client.table.watching:
            raise Leaving
        question = partial(self._draw_question, "A guest's game is not saved. Leave it? [Y]es [N]o")
        if await ui.any_key(question) in ("y", "Y", keys.INTERRUPT):
            raise Leaving
        self._stale = True

    def _pressed_aside(self, key: str) -> bool:
        if taken := self._aside.press(key, self._guard.is_busy(time.monotonic())):
            self._guard.release()
            self._stale = True
        return taken

    # Drawing

    def _complain(self, text: str) -> None:
        self._picture.complain(text)
        self._ui.beep()

    def _retire(self) -> None:
        if self._footer.retire() or self._picture.outdated:
            self._draw()

    def _draw(self, intact: bool = False) -> None:
        client, picture = self._client, self._picture
        picture.away, picture.last = client.table.absent, narration.last_actions(client.log, client.game)
        picture.mine = client.table.seats
        picture.draw(client.game, intact=intact)
        self._draw_lines()

    def _draw_status(self, text: str, style: str = palette.QUIET) -> None:
        draw_text(self._ui.display, self._picture.layout.prompt, text, style)

    def _draw_question(self, text: str) -> None:
        self._draw()
        self._draw_status(text, palette.ACCENT)
        self._ui.display.cursor = None
        self._ui.offer(buttons.YES_AND_NO)

    def _offer_buttons(self, animating: bool = False) -> None:
        ui, client, prompt = self._ui, self._client, self._prompt
        if not ui.console.page:
            return
        if self._aside.field:
            ui.offer([buttons.BACK], self._aside.field, self._aside.label)
        elif prompt and prompt.field and prompt.asking != Ask.LETTERS:
            ui.offer(buttons.for_game(client, animating), prompt.field, prompt.asking.title(), client.typing_in_secret)
        else:
            ui.offer(buttons.for_game(client, animating))

    def _draw_lines(self) -> None:
        """The prompt, the foot line, and notices."""
        client, table = self._client, self._client.table
        self._stale = False
        if (self._prompt.asking if self._prompt else None) != client.asking:
            self._prompt = Prompt(self._ui, self._picture, client, client.asking) if client.asking else None
        self._ui.display.cursor = None
        if self._prompt:
            self._prompt.draw(one_cell_each(self._guard.held).upper())
        elif client.stood_in_for:
            self._draw_status("A computer is standing in for you. Press any key to take over.", palette.ACCENT)
        elif client.party and client.hosting and client.game.is_race:
            hidden = "Paused; P goes on." if table.paused else f"To play: {self._detours.way_in(table)}"
            self._draw_status(f"The answer is {table.answer}" if self._revealed else hidden, palette.ACCENT)
        elif table.answer and client.game.phase not in ("deal", "over"):
            self._draw_status(f"{'Paused; P goes on. ' * table.paused}Only you see: {table.answer}", palette.ACCENT)
        else:
            self._draw_status(client.waiting_for())
        self._footer.draw()
        self._aside.draw()
        self._offer_buttons()
        if client.asking == Ask.FORCE:
            self._picture.gauge(client.force)
