// The buttons, the input field and the keyboard. All that they do is send keys.

const KEYS = {
  ArrowUp: "\x1b[A", ArrowDown: "\x1b[B", ArrowRight: "\x1b[C", ArrowLeft: "\x1b[D", Home: "\x1b[H", End: "\x1b[F",
  PageUp: "\x1b[5~", PageDown: "\x1b[6~", Delete: "\x1b[3~", Escape: "\x1b", Tab: "\t", Backspace: "\x7f", Enter: "\r",
};
const CONTROL_KEYS = "cdeou"; // the browser keeps the rest
const SETTLING_MS = 400; // so that a second tap does not land on a button that has just appeared
const LONG_LABEL = 30;

export class Controls {
  #sent = []; // the characters of the field that the server has
  #rows = new Map(); // the key for each row of the screen that can be clicked
  #hasField = false;
  #inLines = false;
  #shown = "";
  #settled;

  constructor(parts, touch, send) {
    const { pad, typing, field, buttons, tools } = parts;
    Object.assign(this, { pad, typing, field, buttons, tools, touch, send });
    field.addEventListener("input", (event) => this.#typed(event));
    field.addEventListener("compositionend", (event) => this.#typed(event));
    field.addEventListener("paste", (event) => this.#pasted(event));
    document.addEventListener("keydown", (event) => this.#pressed(event));
    // The field keeps the focus, or a phone would put its keyboard away at each tap.
    pad.addEventListener("mousedown", (event) => event.target === field || event.preventDefault());
    typing.addEventListener("submit", (event) => {
      event.preventDefault();
      send((this.#inLines ? field.value : "") + "\r");
      this.#fill("");
    });
  }

  // The game in sentences: a line is sent whole, at Enter.
  takeLines() {
    this.#inLines = true;
    this.showField(["Your reply", "", 300, false]);
    this.field.focus();
  }

  takeKeys() {
    if (this.#inLines) this.showField(null);
    this.#inLines = false;
    this.#placeField();
  }

  showField(wanted) {
    const [label, text, longest, secret] = wanted ?? ["Keys", "", 1000, false];
    this.#hasField = Boolean(wanted);
    Object.assign(this.field, { placeholder: label, ariaLabel: label, maxLength: longest, type: secret ? "password" : "text" });
    this.#fill(this.#showsField ? text : "");
    this.#placeField();
  }

  // Each is [label, key, kind, types, row], as in terminal/page.py. A key may also be a function to call.
  showButtons(all) {
    this.#rows = new Map(all.map(([, key, , , row]) => [row, key]));
    const inMenu = !this.touch && all.some(([, , , , row]) => row >= 0); // there a mouse clicks on the screen
    const tools = all.filter(([, , kind]) => kind === "tool");
    const main = inMenu ? [] : all.filter((button) => !tools.includes(button));
    const keys = String(main.map(([, key]) => key));
    this.tools.replaceChildren(...tools.map((button) => this.#make(button)));
    this.buttons.replaceChildren(...main.map((button) => this.#make(button)));
    this.pad.classList.toggle("in-game", tools.some(([, key]) => key === "?"));
    if (this.touch && !this.#hasField && main.some(([, key]) => key !== " " || !tools.length)) this.field.blur();
    if (keys !== this.#shown) this.#settle();
    this.#shown = keys;
  }

  clickRow(row) {
    if (this.#rows.has(row)) this.#tap(this.#rows.get(row));
  }

  canClick(row) {
    return this.#rows.has(row);
  }

  get #showsField() {
    return this.#inLines || (this.touch && this.#hasField);
  }

  #placeField() {
    this.typing.classList.toggle("unwanted", !this.#showsField);
  }

  #settle() {
    this.buttons.scrollTop = 0;
    this.buttons.classList.add("settling");
    clearTimeout(this.#settled);
    this.#settled = setTimeout(() => this.buttons.classList.remove("settling"), SETTLING_MS);
  }

  #make([label, key, kind, types]) {
    const button = Object.assign(document.createElement("button"), { textContent: label, className: kind, disabled: !key });
    button.classList.toggle("word", label.length > 1);
    button.classList.toggle("long", label.length > LONG_LABEL);
    button.addEventListener("click", () => {
      if (types) this.field.focus();
      if (key instanceof Function) key();
      else this.#tap(key);
    });
    return button;
  }

  #tap(key) {
    this.send(`\x1b_${key}\x07`);
  }

  #fill(text) {
    this.field.value = text;
    this.#sent = [...text];
  }

  // A phone's keyboard rewrites whole words as it goes, so what is sent is the difference.
  #typed(event) {
    if (this.#inLines || (event.isComposing && !this.touch)) return;
    const now = [...this.field.value];
    let same = 0;
    while (same < now.length && now[same] === this.#sent[same]) same++;
    this.send("\x7f".repeat(this.#sent.length - same) + now.slice(same).join(""));
    this.#sent = now;
    if (!this.#showsField && !event.isComposing) this.#fill("");
  }

  #pasted(event) {
    const text = event.clipboardData.getData("text").replaceAll("\x1b", "");
    if (this.#showsField && !text.trim().includes("\n")) return;
    event.preventDefault();
    this.send(this.#inLines ? text.replace(/\r?\n/g, "\r") : `\x1b[200~${text}\x1b[201~`);
  }

  #pressed(event) {
    const { key, ctrlKey, altKey, shiftKey, metaKey, target } = event;
    if (this.#inLines || !this.pad.offsetParent || event.isComposing || metaKey) return;
    // Shift-Tab reaches the buttons, which then have Tab, Enter and Space.
    if ((key === "Tab" && shiftKey) || (target.tagName === "BUTTON" && ["Tab", "Enter", " ", "Shift"].includes(key))) return;
    this.field.focus();
    const control = ctrlKey && !altKey && CONTROL_KEYS.includes(key) && String.fromCharCode(key.charCodeAt(0) - 96);
    const editsField = this.#showsField && (key === "Enter" || (this.field.value && !["Escape", "Tab"].includes(key)));
    if (control || (KEYS[key] && !editsField)) {
      event.preventDefault();
      this.send(control || KEYS[key]);
    }
  }
}
