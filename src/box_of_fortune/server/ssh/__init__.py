"""The SSH door. This is the only part of the server that knows asyncssh."""
