"""A game on a full screen: plays the table's updates on a GameScreen, and leaves the keys to GameKeys."""

from ...game import events
from ...table.messages import News, Notice, Refused, Said, Update
from ...table.view import Ask
from .. import narration
from ..client import Remark, TableClient
from . import palette
from .animations import Animation, summary
from .frame_timer import FrameTimer
from .game_keys import Detours, GameKeys
from .game_screen import GameScreen
from .pace import Frames, Pace
from .ui import FullUi

_MOST_BEHIND = 3  # animations; a screen further behind than this skips them
_ROUTINE = events.Spun, events.Called, events.LostTurn, events.WrongAnswer, events.Exhausted  # draw over nothing


class FullGame:
    """The face of a game that draws the wheel, the board and the cast."""

    def __init__(self, ui: FullUi, client: TableClient, detours: Detours, guest: bool) -> None:
        self._ui, self._client = ui, client
        self._screen = GameScreen(ui, client, detours.way_in)
        self._keys = GameKeys(ui, client, self._screen, detours, guest)
        self._pace = Pace()

    async def take_input(self) -> None:
        await self._keys.take_input()

    def hear(self, remark: Remark) -> None:
        screen = self._screen
        match remark:
            case Refused(reason):
                screen.complain(reason)
            case Notice(text):
                screen.footer.add_notice(text)
            case News(text):
                screen.footer.add_news(text)
            case Said():
                screen.footer.add_chat()
        screen.stale = True

    async def show(self, update: Update) -> None:
        screen = self._screen
        client, picture = self._client, screen.picture
        before, after, was_asked = client.game, update.view.game, bool(client.asking)
        if update.view.serial != client.table.serial and not (client.hosting and screen.guard.held.lower() != "s"):
            screen.guard.release()  # it was meant for a turn that is over
        if update.events and all(isinstance(event, events.Live) for event in update.events):
            self._show_live(update)
            return
        screen.revealed &= after.round == before.round
        if update.events and not isinstance(update.events[0], events.Corrected):  # that leaves an answer half typed
            await self._animate(update)
        if update.events:
            picture.message = summary(update.events, after, picture.message_room)
        elif after.turn != before.turn or after.called != before.called:  # undone
            picture.message, picture.exchange = "", None
        screen.footer.retire()
        client.shown(update)
        if client.asking and not was_asked and not after.is_race:
            self._recall_computers()
            if client.table.code:
                self._ui.beep()
        # Where attributes take a cell, a spin that is skipped leaves its light on the wheel.
        tidy = not self._ui.display.profile.field_attributes
        screen.draw(intact=tidy and all(isinstance(event, _ROUTINE) for event in update.events))

    def _show_live(self, update: Update) -> None:
        """With no animation, and drawing only what a race changes: a party has hundreds of screens."""
        screen = self._screen
        client, picture, before = self._client, screen.picture, self._client.game
        client.shown(update)
        projected = client.party and client.hosting  # which is no place to say who was wrong
        if not projected and (said := summary(update.events, client.game, picture.message_room)):
            picture.say(said, palette.ACCENT)
        elif projected and not client.game.is_race:  # an answer was accepted, so the count that was said is out of date
            picture.say("")
        if not isinstance(update.events[0], events.Turned) and not client.hosting:
            self._ui.beep()
        if picture.outdated or not client.party:
            screen.draw()
            return
        picture.change_tiles(client.game.board)
        picture.letters(client.game)
        if client.game.seats != before.seats:
            picture.podiums(client.game)
        if screen.prompt and client.asking:
            screen.prompt.draw_field()

    def _recall_computers(self) -> None:
        """They play quickly, so what they did since a person last moved stays up to be read."""
        game, since = self._client.game, []
        for event in reversed(self._client.log):
            if (seat := getattr(event, "seat", None)) is not None and not game.seats[seat].level:
                break
            since.append(event)
        if brief := narration.in_brief(reversed(since), game):
            self._screen.picture.message = (
                brief
                if len(brief) <= (room := self._screen.picture.message_room)
                else "..." + brief[2 - room :].partition(" ")[2]
            )

    async def _animate(self, update: Update) -> None:
        screen, ui, client, before = self._screen, self._ui, self._client, self._client.game
        screen.prompt = None
        if screen.picture.outdated:
            screen.draw()
        screen.picture.change_tiles(before.board)  # without what was typed into it
        if not (client.stood_in_for or client.hosting):
            playing = before.player.level and before.phase != "deal" and not before.is_race
            hurry = "" if ui.touch else " Space hurries it along."
            screen.draw_status(f"{before.player.name} is playing.{hurry}" if playing else "")
        ui.display.cursor = None
        screen.offer_buttons(animating=True)
        inbox = client.connection.inbox
        if sum(isinstance(message, Update) and bool(message.events) for message in inbox) < _MOST_BEHIND:
            animation = Animation(screen.picture, before, update.view.game, client.banter, ui.beep, client.table.drag)
            await self._play(self._pace.apply(animation.play(update.events), before), update.view.ask == Ask.ANSWER)

    async def _play(self, frames: Frames, answer_follows: bool) -> None:
        ui = self._ui
        speed = max(ui.settings.speed, 1) if self._client.table.code else ui.settings.speed
        with FrameTimer(frames, speed, self._screen.show_frame, ui.console.wakeup) as timer:
            while timer.running and not self._screen.picture.outdated:
                if ui.console.keys and self._keys.skip_animation(answer_follows):
                    self._pace.hurry()
                    return
                await ui.console.wakeup.wait()
