"""Real parts for tests and benchmarks: a site on disk, a server process, and SSH clients that read screens."""

import asyncio
import json
import os
import pty
import re
import shutil
import signal
import string
import subprocess
import sys
import termios
from pathlib import Path

import asyncssh
import pyte
import pytest

ROOT = Path(__file__).parents[1]
VANNA = [sys.executable, "-m", "box_of_fortune"]
PATIENCE = int(os.environ.get("PATIENCE", 90))  # only a failing test waits this long
SEED = os.environ.get("SEED", "0")  # of every server's luck; the tests should pass with any

_SUBJECTS = ("QUICK FOX", "LAZY WIZARD", "JUMPY BADGER", "SILVER MOTH", "BRAVE DUCK", "HUNGRY PANTHER")
_DEEDS = ("", " JUGGLES FROZEN PLUMS", " NAPS", " WHISTLES VERY BADLY")


def needs(*programs, root=False):
    """Skips the test on a machine that lacks what it runs."""
    if missing := [program for program in programs if not shutil.which(program)]:
        pytest.skip(f"needs {missing[0]}")
    if root and os.geteuid() != 0:
        pytest.skip("needs root")


def with_own_mounts(setup):
    """A prefix for a command, which then runs after this shell line with mounts that nobody else sees."""
    needs("unshare")
    unshare = ["unshare", "--mount", *(["--map-root-user"] if os.geteuid() else [])]
    if subprocess.run([*unshare, "true"], capture_output=True).returncode:
        pytest.skip("needs a mount namespace")
    return [*unshare, "sh", "-ec", f'{setup}; exec "$@"', "sh"]


def tag(number):
    return "".join(string.ascii_uppercase[number // 26**place % 26] for place in (3, 2, 1, 0))


def make_puzzles(number):
    """Category to answer. Each category is used once, so a test can tell the answer from the screen."""
    return {f"SET {tag(n)}": f"{_SUBJECTS[n % 6]} {tag(n)}{_DEEDS[n % 4]}" for n in range(number)}


class Site:
    def __init__(self, root):
        self.root = Path(root)
        self.shared = self.root / "var/puzzles"
        self.shared.mkdir(parents=True)
        (self.root / "etc").mkdir()
        self.environment = os.environ | {"XDG_CONFIG_HOME": str(self.root.parent / "config"), "LOGNAME": "tester"}
        self.write_puzzles(make_puzzles(60))
        (self.shared / "VANNA.PRZ").write_text("A CANOE,1500,It floats.\n")
        self.configure(GLOBAL="TRUE", INPUT="INFLD", SPEED=1000)
        self.configure_service(MAXPERIP=0)

    def write_puzzles(self, answers):
        self.answers = answers
        lines = [str(len(answers)), *(f"{text},{category}" for category, text in answers.items())]
        (self.shared / "VANNA.DAT").write_text("\n".join(lines) + "\n")

    @property
    def log(self):
        path = self.root / "var/private/vanna.log"
        return path.read_text() if path.exists() else ""

    def folder(self, account):
        return self.root / "var/accounts" / account

    def configure(self, account=None, **keys):
        folder = self.folder(account) if account else self.root / "etc"
        folder.mkdir(parents=True, exist_ok=True)
        with (folder / "VANNA.INI").open("a") as file:
            file.writelines(f"{key}={value}\n" for key, value in keys.items())

    def configure_service(self, programs=None, **keys):
        with (self.root / "etc/SERVER.INI").open("a") as file:
            file.writelines(f"{key}={value}\n" for key, value in keys.items())
            if programs:
                file.writelines(["[programs]\n", *(f"{name}={command}\n" for name, command in programs.items())])

    def command(self, *arguments):
        return [*VANNA, "--root", str(self.root), *map(str, arguments)]

    def vanna(self, *arguments, input="", before=(), **options):
        command = [*before, *self.command(*arguments)]
        done = subprocess.run(command, input=input, capture_output=True, text=True, env=self.environment, **options)
        assert "Traceback" not in done.stderr, done.stderr
        return done

    def json(self, *arguments):
        return json.loads(self.vanna(*arguments, "--json").stdout)


class Server:
    def __init__(self, site, before=(), port=0, web=None):
        self.site = site
        self.keys = {}
        self.connections = []
        self._before, self._port, self._web, self._starts = before, port, web, 0
        self.start()

    def start(self):
        self._starts += 1
        seeded = [sys.executable, ROOT / "tests/seeded.py", f"{SEED}/{self._starts}"]
        with (self.site.root.parent / "server.err").open("a") as errors:
            command = [*self._before, *seeded, "--root", self.site.root, "serve", "--port", str(self._port)]
            command += ["--web", self._web] if self._web else []
            self.process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=errors, text=True)
        with self.process.stdout as out:
            greeting = "".join(out.readline() for _ in range(2 + bool(self._web)))
        assert "ssh -p" in greeting, self.errors
        self.port = int(re.search(r"ssh -p (\d+)", greeting)[1])
        if self._web:
            self.link = re.search(r"http\S+", greeting)[0]
            self.web_port = self._web = self.link.rpartition(":")[2]  # a restart keeps it

    @property
    def errors(self):
        return (self.site.root.parent / "server.err").read_text()

    def stop(self, how=signal.SIGKILL):
        self.process.send_signal(how)
        return self.process.wait(PATIENCE)

    def key(self, name):
        if name not in self.keys:
            self.keys[name] = asyncssh.generate_private_key("ssh-ed25519")
        return self.keys[name]

    async def connect(self, name, **options):
        options.setdefault("client_keys", [self.key(name.lower())])
        usual = {"known_hosts": None, "agent_path": None, "config": None, "gss_host": None, "x509_trusted_certs": None}
        connection = await asyncssh.connect("127.0.0.1", self.port, username=name, **usual | options)
        self.connections.append(connection)
        return connection

    async def run(self, name, command, input=""):
        async with await self.connect(name) as connection:
            if input:
                return await connection.run(command, input=input)
            return await connection.run(command, stdin=asyncssh.DEVNULL)

    async def plain(self, name, command=None, **options):
        login = {key: options.pop(key) for key in ("client_keys", "password") if key in options}
        connection = await self.connect(name, **login)
        process = await connection.create_process(command, encoding=None, stderr=asyncssh.STDOUT, **options)
        return Plain(process.stdout, process.stdin, self.site.answers, process, connection)

    async def screen(self, name, command=None, term="xterm-256color", size=(80, 24), emulator=None, **options):
        connection = await self.connect(name)
        process = await connection.create_process(command, term_type=term, term_size=size, encoding=None, **options)
        emulator = emulator or Emulator(*size)
        return Screen(process.stdout, process.stdin, self.site.answers, process, connection, emulator)

    def openssh(self, name, *options):
        needs("ssh")
        key = self.site.root.parent / f"{name}.key"
        if not key.exists():
            self.key(name).write_private_key(key)
            key.chmod(0o600)
        quiet = ["-oStrictHostKeyChecking=no", "-oUserKnownHostsFile=/dev/null", "-oIdentitiesOnly=yes"]
        return ["ssh", "-F/dev/null", f"-p{self.port}", f"-i{key}", *quiet, *options, f"{name}@127.0.0.1"]


async def spawn(command, answers, emulator=None, **options):
    """A client program, or vanna itself, on pipes."""
    pipe = subprocess.PIPE
    process = await asyncio.create_subprocess_exec(
        *command, stdin=pipe, stdout=pipe, stderr=subprocess.STDOUT, **options
    )
    parts = process.stdout, process.stdin, answers, process, None
    return Screen(*parts, emulator) if emulator else Plain(*parts)


async def on_a_terminal(site, *arguments, before=()):
    """vanna itself on a pty. Returns its screen, and the pty's own end."""
    master, slave = pty.openpty()
    termios.tcsetwinsize(master, (24, 80))
    environment = site.environment | {"TERM": "xterm", "LANG": "C.UTF-8", "LC_ALL": ""}
    process = await asyncio.create_subprocess_exec(
        *before, *site.command(*arguments), stdin=slave, stdout=slave, stderr=slave, env=environment
    )
    os.close(slave)
    reader, file = asyncio.StreamReader(), open(master, "r+b", buffering=0)  # noqa: SIM115
    keyboard = open(os.dup(master), "wb", buffering=0)  # noqa: SIM115
    await asyncio.get_running_loop().connect_read_pipe(lambda: asyncio.StreamReaderProtocol(reader), file)
    return Screen(reader, keyboard, site.answers, process, None, Emulator()), keyboard


def saved_game(site, account):
    """The account's newest."""
    from box_of_fortune.play import saves
    from box_of_fortune.store.site import Site

    stored, folder = Site(site.root), site.folder(account)
    return saves.read(stored, folder, saves.ids(stored, folder)[0])


async def eventually(check):
    async with asyncio.timeout(PATIENCE):
        while not (result := check()):
            await asyncio.sleep(0.02)
    return result


class Client:
    def __init__(self, reader, writer, answers, process, connection):
        self.answers, self.process, self.connection = answers, process, connection
        self.raw = b""
        self.ended = False
        self._writer = writer
        self._arrived = asyncio.Event()
        self._reading = asyncio.create_task(self._read(reader))

    async def _read(self, reader):
        try:
            while data := await reader.read(65536):
                self.raw += data
                self.received(data)
                self._arrived.set()
        except (asyncssh.Error, OSError):
            pass
        self.ended = True
        self._arrived.set()

    def received(self, data):
        pass

    def send(self, keys):
        self._writer.write(keys.encode() if isinstance(keys, str) else keys)

    def drop(self):
        self.connection.abort()

    async def until(self, check, patience=PATIENCE):
        try:
            async with asyncio.timeout(patience):
                while not (result := check()):
                    assert not self.ended, f"it ended with:\n{self.text[-2500:]}"
                    self._arrived.clear()
                    await self._arrived.wait()
        except TimeoutError:
            raise AssertionError(f"it is stuck at:\n{self.text[-2500:]}") from None
        return result

    async def exit_status(self):
        await self.until(lambda: self.ended)
        await self.process.wait()
        return self.process.returncode


class Plain(Client):
    read_to = 0

    @property
    def text(self):
        return self.raw.decode().replace("\r", "")

    async def expect(self, pattern):
        found = await self.until(lambda: re.compile(pattern).search(self.text, self.read_to))
        self.read_to = found.end()
        return found

    async def prompt(self):
        """The next prompt of the player's own, or None at the end."""
        own = re.compile(r"(?m)^(?!wait|host)([a-z -]+)> \Z")
        await self.until(lambda: self.ended or own.search(self.text, self.read_to))
        self.prompted = own.search(self.text, self.read_to)
        return self.prompted and self.prompted[1]

    async def reply(self, prompt, line):
        assert await self.prompt() == prompt, self.text[-1500:]
        self.read_to = self.prompted.end()
        self.send(line + "\n")

    def last(self, label):
        return re.findall(f"(?m)^{label}: (.*)$", self.text)[-1]

    @property
    def answer(self):
        return self.answers[self.last("Category")]

    @property
    def player(self):
        return re.findall(r"(?m)^(.+), your move", self.text)[-1]

    async def solve(self, answer=None):
        await self.reply("move", "solve")
        await self.prompt()
        await self.reply("answer", answer or self.answer)

    async def play(self, spins=0, stop_at=None):
        """To the end, or a prompt, spinning so many times in each round before solving."""
        spun = {}
        while (prompt := await self.prompt()) not in (None, "menu", stop_at):
            if prompt == "move":
                category = self.last("Category")
                spun[category] = spun.get(category, 0) + 1
                can_spin = "spin" in self.text.splitlines()[-2]
                line = "spin" if can_spin and spun[category] <= spins else "solve"
            elif prompt == "consonant":
                left = re.findall(r"Not called: (.*)\.", self.text)[-1].split()
                line = next(letter for letter in left if letter in self.answer)
            elif prompt == "letters":
                line = "BCDFGA" if "5 consonants" in self.text else "BCDA"
            else:
                line = {"force": "5", "free spin": "yes"}.get(prompt) or self.answer
            await self.reply(prompt, line)


class Emulator:
    def __init__(self, columns=80, lines=24, encoding="utf-8"):
        self.screen = pyte.Screen(columns, lines)
        self._stream = pyte.ByteStream(self.screen)
        self._stream.use_utf8 = encoding != "dec"
        self._encoding = encoding

    def feed(self, data):
        self._stream.feed(data.decode("cp437").encode() if self._encoding == "cp437" else data)

    @property
    def lines(self):
        rows = (self.screen.buffer[row] for row in range(self.screen.lines))
        return ["".join([row[column].data for column in range(self.screen.columns)]) for row in rows]


class Screen(Client):
    def __init__(self, reader, writer, answers, process, connection, emulator):
        self.emulator = emulator
        super().__init__(reader, writer, answers, process, connection)

    def received(self, data):
        self.emulator.feed(data)

    @property
    def text(self):
        return "\n".join(self.emulator.lines)

    async def see(self, pattern):
        return await self.until(lambda: re.search(pattern, self.text))

    async def press(self, keys, pattern):
        self.send(keys)
        return await self.see(pattern)

    async def lose_sight_of(self, pattern):
        await self.until(lambda: not re.search(pattern, self.text))

    @property
    def answer(self):
        return self.answers[re.search(r"SET [A-Z]{4}", self.text)[0]]

    async def solve(self):
        await self.see("your move")
        await self.press("a", "your answer")
        category = re.search(r"SET [A-Z]{4}", self.text)[0]
        self.send(self.answer + "\r")
        await self.lose_sight_of(category)
