"""The page's end of the WebSocket, without a browser."""

import asyncio
import json
from contextlib import suppress

import websockets
from harness import Emulator, Screen


class Socket(Screen):
    """What the server sends as JSON is gathered in `told`."""

    def __init__(self, socket, answers, size):
        self.socket, self.told = socket, {}
        super().__init__(self, self, answers, None, None, Emulator(*size))

    async def read(self, _):
        with suppress(websockets.ConnectionClosed):
            while isinstance(message := await self.socket.recv(), str):
                self.told |= json.loads(message)
                self._arrived.set()
            return message or await self.read(_)

    def write(self, data):
        websockets.broadcast([self.socket], data)

    def drop(self):
        self.socket.transport.abort()

    @property
    def buttons(self):
        return {label: key for label, key, *_ in self.told.get("buttons", ()) if key}

    async def tap(self, label):
        await self.until(lambda: label in self.buttons)
        self.send(f"\x1b_{self.buttons[label]}\x07")
        self.told["buttons"] = []

    async def hears(self, key):
        await self.until(lambda: key in self.told)
        return self.told[key]


def connect(server, origin=None, headers=None, **options):
    address = f"127.0.0.1:{server.web_port}"
    origin = f"http://{address}" if origin is None else origin or None
    return websockets.connect(
        f"ws://{address}/", origin=origin, additional_headers=headers, proxy=None, ping_interval=None, **options
    )


async def visit(server, name="ann", size=(80, 24), origin=None, headers=None, **hello):
    socket = await connect(server, origin, headers)
    await socket.send(json.dumps({"type": "hello", "columns": size[0], "rows": size[1], "name": name, **hello}))
    page = Socket(socket, server.site.answers, size)
    server.connections.append(socket.transport)
    return page


async def get(server, path):
    reader, writer = await asyncio.open_connection("127.0.0.1", server.web_port)
    writer.write(f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n".encode())
    head, _, body = (await reader.read()).partition(b"\r\n\r\n")
    writer.close()
    return head.decode(), body
