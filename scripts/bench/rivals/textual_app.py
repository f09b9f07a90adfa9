"""Textual over asyncssh, by its fastest route: the line API, refreshing only what has changed."""

import asyncio
from functools import cache

import asyncssh
import scene
import uvloop
from rich.segment import Segment
from rich.text import Text
from textual import events
from textual.app import App
from textual.driver import Driver
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget


@cache
def style(colour):
    return Text.from_ansi(f"\x1b[{colour}mx").spans[0].style


class Scene(Widget, can_focus=True):
    state, typed, lit, left = "move", "", 0, 0

    def render_line(self, y):
        pieces = scene.row(y, self.lit, scene.PROMPTS[self.state] + self.typed)
        return Strip([Segment(text, style(colour)) for text, colour in pieces]).adjust_cell_length(80)

    def on_key(self, event):
        if self.state == "answer":
            self.typed = self.typed[:-1] if event.key == "backspace" else self.typed + event.key
        elif self.state == "move" and event.key == "s":
            self.state, self.left = "spin", scene.FRAMES
            self.timer = self.set_interval(scene.FRAME, self.frame)
        elif self.state == "consonant" or event.key == "a":
            self.state = "move" if self.state == "consonant" else "answer"
        else:
            return
        self.refresh(Region(0, 22, 80, 1))

    def frame(self):
        was, self.lit, self.left = self.lit, (self.lit + 1) % 24, self.left - 1
        self.refresh(*(Region(1 + 11 * scene.PLACES[n][1], scene.PLACES[n][0], 10, 1) for n in (was, self.lit)))
        if not self.left:
            self.timer.stop()
            self.state = "consonant"
            self.refresh(Region(0, 22, 80, 1))


class OverSsh(Driver):
    def write(self, data):
        self._app.unsent.append(data)

    def flush(self):
        if self._app.unsent and not self._app.channel.is_closing():
            self._app.channel.write("".join(self._app.unsent).encode())
        self._app.unsent.clear()

    def start_application_mode(self):
        self._app.post_message(events.Resize(Size(80, 24), Size(80, 24)))

    def disable_input(self):
        pass

    def stop_application_mode(self):
        pass


class Game(App):
    def __init__(self, channel):
        super().__init__(driver_class=OverSsh, ansi_color=True)
        self.channel, self.unsent = channel, []

    def compose(self):
        yield Scene()


class Session(asyncssh.SSHServerSession):
    def connection_made(self, channel):
        self.app = Game(channel)

    def exec_requested(self, command):
        return True

    def shell_requested(self):
        return True

    def session_started(self):
        self.task = asyncio.create_task(self.app.run_async(size=(80, 24)))

    def data_received(self, data, datatype):
        for character in data.decode():
            self.app.post_message(events.Key("backspace" if character == "\x7f" else character, character))

    def connection_lost(self, error):
        self.app.exit()


uvloop.run(scene.listen(Session))
