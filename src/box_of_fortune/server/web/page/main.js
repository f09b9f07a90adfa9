// The door, and the line to the server. No rule of the game is here.
import { Controls } from "./controls.js";
import { Screen } from "./screen.js";

const PART_BYTES = 2000; // see web/messages.py
const PING_MS = 20000, ECHO_MS = 1000, PATIENCE_MS = 6000, LONGEST_RETRY_MS = 5000, FLASH_MS = 5000;
const MOST_LOG_LINES = 500;

const parts = Object.fromEntries([...document.querySelectorAll("[id]")].map((element) => [element.id, element]));
const { body } = document, touch = matchMedia("(pointer: coarse)").matches;
const [, base, linkedPlace = ""] = location.pathname.match(/^(.*?)(?:\/(daily|(?:join|watch)\/[^/]+?))?[/.,)!]*$/);
const controls = new Controls(parts, touch, sendKeys);
const screen = new Screen(parts.screen, { print, bell });
const tab = storage("sessionStorage"), browser = storage("localStorage");
const tallest = {}; // the window at each width, by which a phone's keyboard is noticed
let place = linkedPlace, size = { columns: 80, rows: 24 };
let claimed = ""; // a seat that has been asked for, and not yet given
let socket, sound, timer, failures = 0;
let unanswered = false; // keys have been sent, and nothing has come since

// A browser may forbid storage. The game still plays, but a reload starts again.
function storage(name) {
  try {
    return window[name] ?? {};
  } catch {
    return {};
  }
}

function show(view) {
  if (body.dataset.view === view) return;
  body.dataset.view = view;
  if (view === "screen") {
    parts.log.replaceChildren();
    controls.takeKeys();
  } else if (view === "log") controls.takeLines();
}

function print(text) {
  const { log } = parts;
  text.split("\r\n").forEach((part, at) => {
    if (at || !log.lastChild) log.append(document.createElement("div"));
    log.lastChild.append(part);
  });
  while (log.children.length > MOST_LOG_LINES) log.firstChild.remove();
  show("log");
  log.scrollTop = log.scrollHeight;
}

function bell() {
  if (!navigator.userActivation?.hasBeenActive) return;
  sound ??= new AudioContext();
  const tone = new OscillatorNode(sound, { frequency: 880 }), volume = new GainNode(sound, { gain: 0.08 });
  volume.gain.exponentialRampToValueAtTime(0.001, sound.currentTime + 0.25);
  tone.connect(volume).connect(sound.destination);
  tone.start();
  tone.stop(sound.currentTime + 0.25);
}

function send(message) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(message instanceof Uint8Array ? message : JSON.stringify(message));
}

function sendKeys(keys) {
  const bytes = new TextEncoder().encode(keys);
  for (let at = 0; at < bytes.length; at += PART_BYTES) send(bytes.subarray(at, at + PART_BYTES));
  if (unanswered || socket?.readyState !== WebSocket.OPEN) return;
  unanswered = true;
  after(ECHO_MS, ping); // so that nobody goes on tapping at a dead line
}

// The seat that this name last had at the linked table. A new tab takes it over.
function rememberedSeat() {
  const seat = browser[`seat ${tab.name}`.toUpperCase()];
  return seat && place.toUpperCase() === `JOIN/${seat.split("-")[0]}` ? seat : "";
}

function connect() {
  hangUp();
  const seat = tab.seat || rememberedSeat(), password = parts.password.value;
  const hello = {
    type: "hello", touch, password, again: parts.again.value, plain: Boolean(tab.plain), token: tab.token ?? "",
    name: tab.account && !password ? "" : tab.name, place: seat ? `join/${seat}` : place,
  };
  claimed = seat;
  socket = new WebSocket(`${location.protocol.replace("http", "ws")}//${location.host}${base}/`);
  socket.binaryType = "arraybuffer";
  socket.onopen = () => send({ ...hello, ...size });
  socket.onclose = reconnect;
  socket.onmessage = ({ data }) => {
    unanswered = false;
    after(PING_MS, ping);
    if (data instanceof ArrayBuffer) {
      screen.write(new TextDecoder().decode(data));
      if (screen.active) show("screen");
    } else hear(JSON.parse(data), hello);
  };
  after(2 * PATIENCE_MS, reconnect);
}

function after(milliseconds, then) {
  clearTimeout(timer);
  timer = setTimeout(then, milliseconds);
}

function hangUp() {
  clearTimeout(timer);
  if (socket) Object.assign(socket, { onmessage: null, onclose: null }).close();
  socket = null;
}

function ping() {
  if (socket?.readyState !== WebSocket.OPEN) return;
  send({ type: "ping" });
  after(PATIENCE_MS, reconnect);
}

function reconnect() {
  hangUp();
  setStatus(tab.token ? "Reconnecting…" : "The game cannot be reached. Trying again…");
  after(Math.min(250 * 2 ** failures++, LONGEST_RETRY_MS) * (0.5 + Math.random() / 2), connect);
}

function setStatus(text) {
  parts.status.textContent = text;
  body.classList.toggle("offline", Boolean(text));
  parts.field.readOnly = Boolean(text);
}

function flash(text) {
  parts.status.textContent = text;
  setTimeout(() => parts.status.textContent === text && setStatus(""), FLASH_MS);
}

function hear(message, hello) {
  if (message.token) {
    failures = 0;
    setStatus("");
    if (hello.token && hello.token !== message.token && !hello.place) flash("Your last visit has ended, so this is a new one.");
    body.classList.remove("ended");
    Object.assign(tab, { token: message.token, place });
    screen.active = false;
    parts.log.replaceChildren();
    controls.showButtons([]);
    send({ type: "resize", ...size });
  }
  if ("seat" in message) keepSeat(message.seat);
  if ("field" in message) controls.showField(message.field);
  if (message.buttons) controls.showButtons(message.buttons);
  if (message.notice) print(`\r\n${message.notice[0].toUpperCase()}${message.notice.slice(1)}`);
  if (message.copy) navigator.clipboard?.writeText(message.copy).catch(() => {}); // the lines are shown as well
  if (message.file) download(...message.file);
  if (message.refused) openDoor(hello.name ? message.refused : "Please log in again.", message.again);
  if ("ended" in message && !message.stopping) end(message.ended);
}

function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/csv" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
}

function keepSeat(code) {
  tab.seat = code;
  if (code) [browser[`seat ${tab.name}`.toUpperCase()], claimed] = [code, ""];
}

function forgetSession() {
  hangUp();
  setStatus("");
  delete tab.token;
  delete tab.seat;
}

function end(reason) {
  forgetSession();
  if (claimed && claimed === rememberedSeat()) {
    delete browser[`seat ${tab.name}`.toUpperCase()];
    return connect(); // that seat has gone, so this asks for a new one
  }
  if (!reason && !place && !parts.log.textContent.trim()) return openDoor("");
  screen.active = false;
  body.classList.add("ended");
  print(`\r\n${reason}`);
  controls.takeKeys();
  controls.showButtons([["Main menu", goToMenu, "move"], ...(/\//.test(place) ? [["Join again", connect, "minor"]] : [])]);
}

function goToMenu() {
  place = "";
  history.replaceState(null, "", `${base}/`);
  connect();
}

function openDoor(refusal, asksAgain = false) {
  forgetSession();
  const [verb, code] = place.split("/");
  parts.enter.textContent = code ? `${verb === "join" ? "Join" : "Watch"} table ${code.split("-")[0].toUpperCase()}` : place ? "Play today’s puzzle" : "Play";
  parts.refusal.textContent = refusal;
  parts.name.value = tab.name ?? browser.name ?? "";
  parts.again.parentNode.hidden = !asksAgain;
  parts.account.open = Boolean(tab.account);
  if (!refusal) parts.password.value = "";
  parts.again.value = "";
  show("door");
  parts[asksAgain ? "again" : tab.account ? "password" : "name"].focus();
}

function fitWindow() {
  const { height, offsetTop, scale } = visualViewport;
  if (scale > 1.01) return; // they have zoomed in on purpose
  Object.assign(body.style, { height: `${height}px`, top: `${offsetTop}px` });
  tallest[innerWidth] = Math.max(tallest[innerWidth] ?? 0, height);
  body.classList.toggle("keyboard", document.activeElement === parts.field && height < 0.8 * tallest[innerWidth]);
}

function fitScreen() {
  const { width, height } = (body.dataset.view === "door" ? body : parts.stage).getBoundingClientRect();
  const before = size;
  if (width && height) size = screen.fit(width, height);
  if (size.columns !== before.columns || size.rows !== before.rows) send({ type: "resize", ...size });
}

parts.door.addEventListener("submit", (event) => {
  event.preventDefault();
  browser.name = parts.name.value.trim();
  if (!parts.account.open) parts.password.value = "";
  Object.assign(tab, { name: browser.name, account: parts.password.value && "yes", plain: parts.plain.checked ? "yes" : "" });
  connect();
});
parts.account.addEventListener("toggle", () => (parts.password.required = parts.account.open));
parts.screen.addEventListener("click", (event) => controls.clickRow(screen.rowAt(event.offsetY)));
parts.screen.addEventListener("mousemove", (event) => {
  parts.screen.style.cursor = controls.canClick(screen.rowAt(event.offsetY)) ? "pointer" : "";
});
// A phone that wakes may hold a line that died while it slept.
document.addEventListener("visibilitychange", ping);
window.addEventListener("offline", ping);
for (const name of ["resize", "scroll"]) visualViewport.addEventListener(name, fitWindow);
for (const name of ["focus", "blur"]) parts.field.addEventListener(name, fitWindow);
new ResizeObserver(fitScreen).observe(parts.stage);

body.classList.toggle("touch", touch);
parts.account.hidden = !isSecureContext;
controls.showField(null);
fitWindow();
if (tab.token && tab.place === place) {
  body.dataset.view = "screen";
  fitScreen();
  connect();
} else {
  fitScreen();
  openDoor("");
}
