"""The service. A door, such as `ssh`, admits a connection by `limits`, logs it in by `login`, and makes it a `client`
whose `session`s run commands and games. Only the doors know a protocol."""
