// A small terminal: obeys the few codes that the server sends, and paints its cells on a canvas.

const TILE_ACROSS = "\ue000", TILE_DOWN = "\ue001"; // see terminal/canvas.py
const QUARTERS = " ▗▖▄▝▐▞▟▘▚▌▙▀▜▛█"; // by the bits of the quarters that are filled
const ARMS = { "─": "lr", "│": "ud", "┌": "dr", "┐": "dl", "└": "ur", "┘": "ul", "├": "udr", "┤": "udl", "┬": "dlr", "┴": "ulr", "┼": "udlr" };
const PAPER = "#00005f", INK = "#fff";
const CELL_SHAPE = 0.54; // width over height
const LEAST = [42, 16], ROOMY = [119, 36], MOST = [255, 80]; // columns and rows
const EASY_CELL_WIDTH = 9.2; // CSS pixels
// eslint-disable-next-line no-control-regex
const CODES = /\x1b\[([?\d;]*)([a-zA-Z])|(\x07)|([^\x1b\x07]+)/g;

function colourOf(number) {
  if (number >= 232) return `rgb(${Array(3).fill(10 * number - 2312)})`;
  const levels = [36, 6, 1].map((step) => Math.floor((number - 16) / step) % 6);
  return `rgb(${levels.map((level) => level && 55 + 40 * level)})`;
}

export class Screen {
  active = false; // when it is not, text goes to `print`
  #cells = [];
  #row = 0;
  #column = 0;
  #colour = INK;
  #reverse = false;
  #cursorShows = false;
  #due = false;

  constructor(canvas, { print, bell }) {
    Object.assign(this, { canvas, print, bell, pen: canvas.getContext("2d", { alpha: false }) });
  }

  // Returns the size to tell the server, which leaves its last column empty.
  fit(width, height) {
    const cellFor = ([columns, rows]) => Math.min(width / columns, (CELL_SHAPE * height) / rows);
    const cell = Math.min(cellFor(LEAST), Math.max(EASY_CELL_WIDTH, cellFor(ROOMY)));
    const columns = Math.min(Math.floor(width / cell + 0.01), MOST[0]);
    const rows = Math.min(Math.floor((CELL_SHAPE * height) / cell + 0.01), MOST[1]);
    this.canvas.width = Math.round(width * devicePixelRatio);
    this.canvas.height = Math.round(height * devicePixelRatio);
    this.cellWidth = this.canvas.width / columns;
    this.cellHeight = this.canvas.height / rows;
    this.#paint();
    return { columns: columns + 1, rows };
  }

  rowAt(y) {
    return Math.floor((y * devicePixelRatio) / this.cellHeight);
  }

  write(output) {
    for (const [, numbers, code, bell, text] of output.matchAll(CODES)) {
      if (bell) this.bell();
      else if (code) this.#obey(numbers, code);
      else if (!this.active) this.print(text);
      else for (const character of text) this.#put(character);
    }
    if (!this.#due) requestAnimationFrame(() => this.#paint());
    this.#due = true;
  }

  #put(character) {
    (this.#cells[this.#row] ??= [])[this.#column++] = { character, colour: this.#colour, reverse: this.#reverse };
  }

  #obey(text, code) {
    const numbers = text.split(";").map(Number);
    if (code === "H") [this.#row, this.#column] = [(numbers[0] || 1) - 1, (numbers[1] || 1) - 1];
    else if (code === "J") [this.#cells, this.active] = [[], true];
    else if (text === "?1049" && code === "l") this.active = false;
    else if (text === "?25") this.#cursorShows = code === "h";
    while (code === "m" && numbers.length) {
      const number = numbers.shift();
      if (number === 38) this.#colour = colourOf(numbers.splice(0, 2)[1]);
      else if (number === 48) numbers.splice(0, 2); // the paper, which never changes
      else if (number === 0 || number === 97) this.#colour = INK;
      if (number === 0 || number === 7 || number === 27) this.#reverse = number === 7;
    }
  }

  // In cells, rounded to whole pixels so that edges are sharp and neighbours meet.
  #edges(column, row, width = 1, height = 1) {
    const [left, right] = [column, column + width].map((x) => Math.round(x * this.cellWidth));
    const [top, bottom] = [row, row + height].map((y) => Math.round(y * this.cellHeight));
    return [left, top, right - left, bottom - top];
  }

  #paint() {
    const pen = this.pen;
    this.#due = false;
    pen.fillStyle = PAPER;
    pen.fillRect(0, 0, this.canvas.width, this.canvas.height);
    pen.textAlign = "center";
    pen.font = `600 ${this.cellWidth / 0.61}px ui-monospace, Menlo, Consolas, "DejaVu Sans Mono", monospace`;
    this.#cells.forEach((cells, row) => cells.forEach((cell, column) => this.#paintCell(cell, column, row)));
    pen.fillStyle = INK;
    if (this.#cursorShows) pen.fillRect(...this.#edges(this.#column, this.#row + 0.85, 1, 0.15));
    // The same as text, for searching the page and for tests.
    const lines = Array.from(this.#cells, (cells = []) => Array.from(cells, (cell) => cell?.character ?? " ").join(""));
    this.canvas.textContent = lines.join("\n").replace(/[\ue000\ue001]/g, " ");
  }

  #paintCell({ character, colour, reverse }, column, row) {
    const pen = this.pen;
    if (character === TILE_ACROSS || character === TILE_DOWN) return;
    pen.fillStyle = colour;
    if (this.#cells[row][column + 1]?.character === TILE_ACROSS) return this.#paintTile(character, column, row);
    const [left, top, width, height] = this.#edges(column, row);
    if (reverse) {
      pen.fillRect(left, top, width, height);
      pen.fillStyle = PAPER;
    }
    const quarters = QUARTERS.indexOf(character), arms = ARMS[character];
    if (quarters >= 0) {
      for (let bit = 0; bit < 4; bit++) {
        if (quarters & (8 >> bit)) pen.fillRect(...this.#edges(column + (bit % 2) / 2, row + (bit >> 1) / 2, 0.5, 0.5));
      }
    } else if (arms) {
      const line = Math.max(Math.round(width / 8), 1), x = (width - line) >> 1, y = (height - line) >> 1;
      if (arms.includes("l")) pen.fillRect(left, top + y, x + line, line);
      if (arms.includes("r")) pen.fillRect(left + x, top + y, width - x, line);
      if (arms.includes("u")) pen.fillRect(left + x, top, line, y + line);
      if (arms.includes("d")) pen.fillRect(left + x, top + y, line, height - y);
    } else {
      pen.fillText(character, left + width / 2, top + height / 2 + 0.58 * this.cellWidth);
    }
  }

  #paintTile(letter, column, row) {
    const pen = this.pen;
    let across = 1, down = 1;
    while (this.#cells[row][column + across]?.character === TILE_ACROSS) across++;
    while (this.#cells[row + down]?.[column]?.character === TILE_DOWN) down++;
    const [left, top, width, height] = this.#edges(column, row, across, down);
    const gap = Math.max(Math.round(width / 22), 1), size = Math.min(0.82 * width, 0.8 * height);
    pen.save();
    pen.beginPath();
    pen.roundRect(left + gap, top + gap, width - 2 * gap, height - 2 * gap, 2 * gap);
    pen.fill();
    pen.fillStyle = PAPER;
    pen.font = `700 ${size}px system-ui, sans-serif`;
    if (letter !== "_") pen.fillText(letter, left + width / 2, top + height / 2 + 0.36 * size, width - 4 * gap);
    pen.restore();
  }
}
