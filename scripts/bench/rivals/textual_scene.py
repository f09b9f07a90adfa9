"""The scene as a Textual widget, by its fastest route: the line API, refreshing only what has changed.

Run as a program, it is the app that textual-serve starts for each visitor.
"""

from functools import cache

import scene
from rich.segment import Segment
from rich.text import Text
from textual.app import App
from textual.geometry import Region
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


class Game(App):
    def compose(self):
        yield Scene()


if __name__ == "__main__":
    Game(ansi_color=True).run()
