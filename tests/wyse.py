"""Enough of a Wyse 50 to test against: an attribute takes a cell, and lasts until the next one on the screen."""

GRAPHICS = dict(zip("0123456789:;=", "┬└┌┐├┘│█┼┤─▒┴", strict=True))


class Wyse50:
    def __init__(self, attributes_take_a_cell=True):
        self._field = attributes_take_a_cell
        self._pending = b""
        self._graphics = False
        self._clear()

    def _clear(self):
        self.cells = [" "] * (24 * 80)  # a character, or an int for an attribute
        self.at = 0

    def _put(self, cell):
        assert self.at < 24 * 80 - 1, "writing the last cell scrolls the screen"
        self.cells[self.at] = cell
        self.at += 1

    def feed(self, data):
        data, at = self._pending + data, 0
        while at < len(data):
            size = 1 if data[at] != 27 else {b"=": 4, b"G": 3, b"H": 3, b"`": 3, b"+": 2, b"": 2}[data[at + 1 : at + 2]]
            if at + size > len(data):
                break
            self._obey(data[at : at + size])
            at += size
        self._pending = data[at:]

    def _obey(self, code):
        if code[:2] == b"\x1b=":
            assert 0 <= code[2] - 32 < 24 and 0 <= code[3] - 32 < 80
            self.at = (code[2] - 32) * 80 + code[3] - 32
        elif code[:2] == b"\x1bG" and self._field:
            self._put(code[2] - ord("0"))
        elif code[:2] == b"\x1bH":
            self._graphics = code[2] == 2
        elif code == b"\x1b+":
            self._clear()
        elif code in (b"\r", b"\n"):
            self.at = self.at - self.at % 80 if code == b"\r" else self.at + 80
        elif code[0] >= 32:
            assert code[0] < 127
            self._put(GRAPHICS[code.decode()] if self._graphics else code.decode())

    @property
    def lines(self):
        text = "".join(cell if isinstance(cell, str) else " " for cell in self.cells)
        return [text[at : at + 80] for at in range(0, len(text), 80)]

    def reversed_text(self):
        runs, attribute = [], 0
        for cell in self.cells:
            if isinstance(cell, int):
                attribute = cell
                runs += [""] * (cell == 4)
            elif attribute == 4:
                runs[-1] += cell
        return [run.strip() for run in runs]
