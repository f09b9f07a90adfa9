"""One HTTP connection: it is given the page, or becomes a visitor's WebSocket."""

import asyncio
import logging
import re
from http import HTTPStatus
from urllib.parse import urlsplit

import msgspec
from websockets.datastructures import Headers
from websockets.frames import CloseCode, Frame, Opcode
from websockets.http11 import Request, Response
from websockets.protocol import State
from websockets.server import ServerProtocol

from ...errors import Refusal, explain
from ...text import as_sentence, excerpt
from ..client import CLOSING_SECONDS, Clients
from ..tcp import TcpConnection, cannot_listen
from . import messages, trust
from .document import document
from .visitor import NewName, Visitor

_HELLO_SECONDS, _HELLO_SECONDS_IF_BUSY = 10, 2
_LONGEST_REQUEST = 32_000
_PAGES = re.compile(r"(/daily|/(join|watch)/[^/]{1,30})?/?")

log = logging.getLogger("vanna")


async def listen(clients: Clients, address: str, port: int) -> asyncio.Server:
    visitors: dict[str, Visitor] = {}
    await asyncio.to_thread(document)

    def accept() -> TcpConnection:
        return TcpConnection(clients.shared.limits, lambda tcp: WebConnection(clients, visitors, tcp))

    try:
        return await asyncio.get_running_loop().create_server(accept, address.strip("*") or None, port, backlog=1024)
    except OSError as error:
        raise cannot_listen(address, port, error) from None


class WebConnection(asyncio.Protocol):
    """Even someone who will be refused gets the page and a socket, since a browser shows no other kind of reason."""

    def __init__(self, clients: Clients, visitors: dict[str, Visitor], tcp: TcpConnection) -> None:
        self._clients, self._visitors, self._tcp = clients, visitors, tcp
        self._protocol = ServerProtocol(max_size=messages.LONGEST)
        self._address, self._private = tcp.address, False
        self._request_bytes = 0
        self._parts: list[Frame] = []
        self._entering: asyncio.Task[None] | None = None
        self._visitor: Visitor | None = None
        seconds = _HELLO_SECONDS_IF_BUSY if tcp.refusal else _HELLO_SECONDS
        self._deadline = asyncio.get_running_loop().call_later(seconds, tcp.drop)

    def data_received(self, data: bytes) -> None:
        protocol = self._protocol
        self._request_bytes += len(data) * (protocol.state is State.CONNECTING)
        if self._request_bytes > _LONGEST_REQUEST:
            self._tcp.drop()
            return
        was_sound = not protocol.parser_exc
        protocol.receive_data(data)
        for event in protocol.events_received():
            if isinstance(event, Request):
                protocol.send_response(self._answer(event))
            elif isinstance(event, Frame) and event.opcode in (Opcode.TEXT, Opcode.BINARY, Opcode.CONT):
                self._parts.append(event)
                if event.fin:
                    self._take(self._parts[0].opcode, b"".join(part.data for part in self._parts))
                    self._parts.clear()
        if was_sound and protocol.parser_exc:
            log.info("dropped %s: %s", self._address, excerpt(str(protocol.parser_exc), 100))
        self._flush()

    def _answer(self, request: Request) -> Response:
        settings, headers, peer = self._clients.shared.limits.settings, request.headers, self._tcp.address
        self._address = trust.visitors_address(peer, headers.get_all("X-Forwarded-For"), settings)
        if "Upgrade" not in headers:
            path = request.path.partition("?")[0]
            if not any(map(_PAGES.fullmatch, (path, path.removeprefix(urlsplit(settings.weburl).path.rstrip("/"))))):
                return self._protocol.reject(HTTPStatus.NOT_FOUND, "There is no such page. Check the link.\n")
            fields, body = document()
            return Response(HTTPStatus.OK, "OK", Headers(fields), b"" if request.method == "HEAD" else body)
        origin, host = (",".join(headers.get_all(name)) for name in ("Origin", "Host"))
        if not trust.is_our_page(origin, host, peer, settings):
            log.info("refused %s: '%s' is not this site's page (if it is, set WEBURL)", self._address, excerpt(origin))
            return self._protocol.reject(HTTPStatus.FORBIDDEN, "Only this site's own page may connect.\n")
        self._private = trust.is_private(origin, peer)
        return self._protocol.accept(request)

    def _take(self, opcode: Opcode, data: bytes) -> None:
        session = self._visitor and self._visitor.session
        if self._protocol.state is not State.OPEN:
            return
        try:
            match data if opcode is Opcode.BINARY else messages.decode(data):
                case bytes() if session:
                    session.received(data)
                case messages.Resize(columns, rows) if session:
                    session.console.resize(columns, rows)
                case messages.Ping():
                    self.send({})
                case messages.Hello() as hello if not self._entering:
                    self._entering = asyncio.create_task(self._enter(hello))
        except (msgspec.DecodeError, UnicodeError):
            log.info("dropped %s: what it sent made no sense", self._address)
            self._protocol.fail(CloseCode.INVALID_DATA, "That message made no sense.")

    async def _enter(self, hello: messages.Hello) -> None:
        self._deadline.cancel()
        self._tcp.stop_counting()  # the visitor is counted instead, by their own address and not a proxy's
        self._tcp.session_started()
        try:
            waiting = (each for each in self._visitors.values() if each.waits_for(hello))
            if visitor := self._visitors.get(hello.token) or next(waiting, None):
                self._clients.shared.limits.check_address(self._address)
                visitor.come_back(self, hello)
            else:
                visitor = Visitor(self._clients, self._visitors, self._address)
                await visitor.enter(self, hello, self._private)
            self._visitor = visitor
        except NewName as question:
            self.finish({"refused": str(question), "again": True})
        except (Refusal, OSError) as error:
            log.info("refused %s as '%s': %s", self._address, excerpt(hello.name, 40), explain(error, whole_path=True))
            self.finish({"refused": as_sentence(explain(error))})

    def connection_lost(self, exc: Exception | None) -> None:
        self._deadline.cancel()
        if self._entering:
            self._entering.cancel()
        if self._visitor:
            close = self._protocol.close_rcvd
            self._visitor.line_lost(self, closed=bool(close and close.code == CloseCode.GOING_AWAY))
        self._visitor = self._entering = None
        self._protocol.parser.close()  # it refers back to the protocol, and cycles are seldom searched for

    def _flush(self) -> None:
        transport = self._tcp.transport
        for data in self._protocol.data_to_send():
            if not data:
                transport.close()
            elif not transport.is_closing():
                transport.write(data)

    # The visitor's side

    def send(self, message: bytes | dict[str, object]) -> None:
        if self._protocol.state is State.OPEN:
            if isinstance(message, bytes):
                self._protocol.send_binary(message)
            else:
                self._protocol.send_text(msgspec.json.encode(message))
            self._flush()

    def pause(self, paused: bool) -> None:
        self._tcp.pause(paused)

    def finish(self, last: dict[str, object]) -> None:
        self.send(last)
        if self._protocol.state is State.OPEN:
            self._protocol.send_close(CloseCode.NORMAL_CLOSURE)
            self._flush()
        self._visitor = None
        self._deadline = asyncio.get_running_loop().call_later(CLOSING_SECONDS, self._tcp.drop)
