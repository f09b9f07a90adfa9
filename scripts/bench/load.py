"""Players for the benchmarks, and the servers that they play on. Servers get one core and the load another."""

import asyncio
import gc
import os
import random
import re
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path

import asyncssh
import psutil
import uvloop
from asyncssh.encryption import get_encryption_algs
from asyncssh.kex import get_kex_algs
from asyncssh.mac import get_mac_algs
from asyncssh.public_key import get_certificate_algs, get_public_key_algs
from harness import ROOT, Server, Site

SERVER_CORE, LOAD_CORE = sorted(os.sched_getaffinity(0))[:2]
ON_SERVER_CORE = ["taskset", "-c", str(SERVER_CORE)]
ON_BOTH_CORES = ["taskset", "-c", f"{SERVER_CORE},{LOAD_CORE}"]
RIVALS = Path(__file__).parent / "rivals"
KEY = asyncssh.generate_private_key("ssh-ed25519")


def offered_by_openssh(kind, known):
    """Its own defaults, in its own order, less any that asyncssh lacks."""
    settings = subprocess.run(["ssh", "-TG", "-F/dev/null", "host"], capture_output=True, text=True).stdout
    return [name for name in re.search(f"(?m)^{kind} (.*)", settings)[1].split(",") if name.encode() in known]


OPTIONS = asyncssh.SSHClientConnectionOptions(
    known_hosts=None,
    client_keys=[KEY],
    agent_path=None,
    config=None,
    gss_host=None,
    x509_trusted_certs=None,
    encryption_algs=offered_by_openssh("ciphers", get_encryption_algs()),
    mac_algs=offered_by_openssh("macs", get_mac_algs()),
    kex_algs=offered_by_openssh("kexalgorithms", get_kex_algs()),
    server_host_key_algs=offered_by_openssh("hostkeyalgorithms", get_public_key_algs() + get_certificate_algs()),
    compression_algs=None,
)
KEYS_A_SECOND = 1
LOGINS = 21
SOLO = "play --players ANN"


def run(main):
    os.sched_setaffinity(0, {LOAD_CORE})
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    uvloop.run(main)


def percentile(values, share):
    return sorted(values)[min(int(len(values) * share), len(values) - 1)] if values else float("nan")


def table(heading, rows):
    print("\n| " + " | ".join(heading) + " |\n|---|" + "--:|" * (len(heading) - 1))
    for row in rows:
        print("| " + " | ".join(map(figure, row)) + " |", flush=True)


def figure(value):
    if not isinstance(value, float):
        return f"{value:,}" if isinstance(value, int) else str(value)
    return f"{value:,.0f}" if value >= 100 else f"{value:.1f}" if value >= 3 else f"{value:.2f}"


class Tally:
    def __init__(self):
        self.echoes, self.spin_bytes, self.frames, self.cpu = [], [], 0, 0


class Player(asyncssh.SSHClientSession):
    """Types at the answer prompt and times the echo; or spins again and again; or only looks on."""

    tally = Tally()
    spins_left = 1_000_000
    enter = b""  # after a letter; without it this game waits a moment, in case a word is being typed

    def __init__(self):
        self.arrived = asyncio.get_running_loop().create_future()
        self.awaited, self.role, self.sent, self.typed, self.spinning = b"move", None, None, False, False

    def connection_made(self, channel):
        self.channel = channel

    def send(self, key):
        if not self.channel.is_closing():
            self.channel.write(key)

    async def after(self, key, awaited):
        self.arrived, self.awaited = asyncio.get_running_loop().create_future(), awaited
        self.send(key)
        await asyncio.wait_for(self.arrived, 120)

    def data_received(self, data, datatype):
        tally = Player.tally
        tally.frames += 1
        if self.sent:
            tally.echoes.append(1000 * (time.perf_counter() - self.sent))
            self.sent = None
        elif self.role == "spin":
            self.spin(data)
        elif self.role == "lose":
            self.send(b"ano\r" if b"move:" in data else b"")
        elif not self.arrived.done() and self.awaited in data:
            self.arrived.set_result(None)

    def spin(self, data):
        if b"consonant" in data:
            self.spinning = False
            self.send(b"z" + self.enter)
        elif b"no Z" in data or b"alled al" in data or b"is one Z" in data:
            self.send(b" ")  # skip the pause, to be spinning for as much of the time as the peers are
        if b"use your" in data:
            self.send(b"n")
        elif b"move" in data and not self.spins_left:
            self.role = None
        elif b"move" in data:
            self.spins_left -= 1
            self.spinning = True
            self.send(b"s" + self.enter)
        elif self.spinning:
            Player.tally.spin_bytes.append(len(data))

    def type(self):
        if self.role != "type":
            return
        if not self.sent:
            self.sent, self.typed = time.perf_counter(), not self.typed
            self.send(b"x" if self.typed else b"\x7f")
        asyncio.get_running_loop().call_later(random.uniform(0.5, 1.5) / self.rate, self.type)

    def start(self, role, rate=KEYS_A_SECOND):
        self.role, self.rate = role, rate
        begin = self.type if role == "type" else lambda: self.data_received(b"move:", None)
        asyncio.get_running_loop().call_later(random.uniform(0, 1 / rate if role == "type" else 2), begin)


class Subject:
    """A server under test."""

    window = 80, 24

    def __init__(self, port, pid):
        self.port, self.process, self.connections = port, psutil.Process(pid), []

    def memory(self):
        return self.process.memory_info().rss / 1024

    def cpu(self):
        """Seconds on all its threads, in user and kernel, to the nanosecond."""
        return time.clock_gettime(~self.process.pid << 3 | 2)

    async def player(self, name, command=SOLO, awaited=b"move", kind=Player):
        connection = await asyncssh.connect("127.0.0.1", self.port, username=name, options=OPTIONS)
        self.connections.append(connection)
        player = kind()
        player.awaited, player.enter = awaited, b"\r" * hasattr(self, "site")
        await connection.create_session(
            lambda: player, command, term_type="xterm-256color", term_size=self.window, encoding=None
        )
        await asyncio.wait_for(player.arrived, 120)
        return player

    async def crowd(self, number, make):
        logging_in = asyncio.Semaphore(100)

        async def one(index):
            async with logging_in:
                return await make(index)

        return await asyncio.gather(*map(one, range(number)))

    async def typist(self, name, rate=KEYS_A_SECOND):
        player = await self.player(name)
        await player.after(b"a", b"answer")
        player.start("type", rate)
        return player

    @contextmanager
    def turn(self):
        """Outside its turn a server is stopped, since an idle one may still use the core."""
        self.process.resume()
        yield
        self.process.suspend()

    @property
    def cipher(self):
        return self.connections[0].get_extra_info("recv_cipher").partition("@")[0]

    async def measure(self, seconds, tally=None):
        """For so many seconds, or while something is awaited. It may add to an earlier tally."""
        gc.disable()  # the load's own pauses are not the server's
        Player.tally = tally = tally or Tally()
        before = self.cpu()
        await (asyncio.sleep(seconds) if isinstance(seconds, int | float) else seconds)
        tally.cpu += self.cpu() - before
        Player.tally = Tally()
        gc.enable()
        return tally

    def hang_up(self):
        for connection in self.connections:
            connection.abort()
        self.connections.clear()

    def login_ms(self, folder, first_screen=b"move", command=SOLO):
        """OpenSSH's `ssh`, from its start to the first screen, as a returning user."""
        key = Path(folder) / "key"
        KEY.write_private_key(key)
        key.chmod(0o600)
        options = [
            "-F/dev/null",
            "-tt",
            f"-i{key}",
            "-oStrictHostKeyChecking=no",
            f"-oUserKnownHostsFile={folder}/hosts",
            "-oLogLevel=ERROR",
        ]
        times = []
        for _ in range(LOGINS):
            start = time.perf_counter()
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "env": {"TERM": "xterm-256color"}}
            with subprocess.Popen(
                ["/usr/bin/ssh", *options, f"-p{self.port}", "again@127.0.0.1", command], **pipes
            ) as ssh:
                seen = b""
                while first_screen not in seen:
                    seen += (chunk := ssh.stdout.read1())
                    assert chunk, seen
                times.append(1000 * (time.perf_counter() - start))
                ssh.kill()
        return statistics.median(times[1:])


@asynccontextmanager
async def ours(window=Subject.window, web=None, **settings):
    """The real service with the shipped puzzles and settings, on the same disk as the checkout."""
    with tempfile.TemporaryDirectory(dir=ROOT / ".venv", ignore_cleanup_errors=True) as folder:
        site = Site(Path(folder) / "site")
        for name in ("VANNA.DAT", "VANNA.PRZ"):
            shutil.copy(ROOT / "var/puzzles" / name, site.shared)
        site.configure(**{"SPEED": 1} | settings)
        site.configure_service(MAXUSERS=20_000)
        server = Server(site, before=ON_SERVER_CORE, web=web)
        subject = Subject(server.port, server.process.pid)
        subject.site, subject.server, subject.window = site, server, window
        try:
            yield subject
        finally:
            subject.hang_up()
            server.stop()
            assert "Traceback" not in server.errors, server.errors


@asynccontextmanager
async def rival(*command):
    with subprocess.Popen([*ON_SERVER_CORE, *command], stdout=subprocess.PIPE, stdin=subprocess.DEVNULL) as process:
        subject = Subject(int(process.stdout.readline()), process.pid)
        try:
            yield subject
        finally:
            subject.hang_up()
            process.kill()


def floor():
    return rival(sys.executable, RIVALS / "floor.py")


class House:
    """A server full of players. A quarter spin and the rest type."""

    def __init__(self, subject, players):
        self.subject, self.players, self.tally, self.spin_costs = subject, players, Tally(), []

    async def fill(self):
        subject = self.subject
        await subject.crowd(8, lambda n: subject.player(f"warm{n}"))
        self._empty = subject.memory()
        crowd = await subject.crowd(self.players, lambda n: subject.player(f"p{n}"))
        self._spinners, self._typists = crowd[::4], [player for n, player in enumerate(crowd) if n % 4]
        await subject.crowd(len(self._typists), lambda n: self._typists[n].after(b"a", b"answer"))

    @property
    def kib_a_player(self):
        return (self.subject.memory() - self._empty) / self.players

    async def whole_load(self, seconds):
        for player in self._typists:
            player.start("type")
        for player in self._spinners:
            player.spins_left = Player.spins_left
            player.start("spin")
        await asyncio.sleep(3)
        await self.subject.measure(seconds, self.tally)
        for player in self._typists:
            player.role = None
        for player in self._spinners:
            player.spins_left = 0
        await asyncio.sleep(1.5)
        await self._spins_end()

    async def spins_alone(self):
        for player in self._spinners:
            player.role, player.spins_left = "spin", 1
            asyncio.get_running_loop().call_later(random.uniform(0, 0.3), player.spin, b"move")
        await asyncio.sleep(0.5)
        tally = await self.subject.measure(0.7)  # the shortest spin is still going when this ends
        self.spin_costs.append(1e6 * tally.cpu / tally.frames)
        await self._spins_end()

    async def _spins_end(self):
        async with asyncio.timeout(120):
            while any(player.role for player in self._spinners):
                await asyncio.sleep(0.1)
