"""The browser's door. This is the only part of the server that knows HTTP and WebSocket."""
