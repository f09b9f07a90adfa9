"""The floor: bare asyncssh sending ready-made bytes. No game, no drawing and no saving."""

import asyncio

import asyncssh
import scene
import uvloop


def paint(y, x, pieces):
    return (f"\x1b[{y + 1};{x + 1}H" + "".join(f"\x1b[0;{colour}m{text}" for text, colour in pieces)).encode()


def square(number, lit):
    y, across = scene.PLACES[number]
    return paint(y, 1 + 11 * across, [scene.square(number, lit)])


FIRST = b"".join(paint(y, 0, scene.row(y, 0, scene.PROMPTS["move"])) for y in range(24))
SPIN = [square(number, False) + square((number + 1) % 24, True) for number in range(24)]
PROMPTS = {state: paint(22, 0, [(text + "\x1b[K", "1")]) for state, text in scene.PROMPTS.items()}


class Session(asyncssh.SSHServerSession):
    state = "move"

    def connection_made(self, channel):
        self.channel = channel

    def exec_requested(self, command):
        return True

    def shell_requested(self):
        return True

    def session_started(self):
        self.channel.write(FIRST)

    def data_received(self, data, datatype):
        if self.state == "answer":
            self.channel.write(b"\b \b" if data == b"\x7f" else data)
        elif self.state == "move" and data == b"s":
            self.state = "spin"
            self.frame(scene.FRAMES)
        elif self.state == "consonant" or data == b"a":
            self.ask("move" if self.state == "consonant" else "answer")

    def ask(self, state):
        self.state = state
        self.channel.write(PROMPTS[state])

    def frame(self, left):
        if self.channel.is_closing():
            return
        if left:
            self.channel.write(SPIN[-left % 24])
            asyncio.get_running_loop().call_later(scene.FRAME, self.frame, left - 1)
        else:
            self.ask("consonant")


uvloop.run(scene.listen(Session))
