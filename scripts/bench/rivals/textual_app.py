"""Textual over asyncssh."""

import asyncio

import asyncssh
import scene
import textual_scene
import uvloop
from textual import events
from textual.driver import Driver
from textual.geometry import Size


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


class Game(textual_scene.Game):
    def __init__(self, channel):
        super().__init__(driver_class=OverSsh, ansi_color=True)
        self.channel, self.unsent = channel, []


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
