"""Host keys, and what is offered in the handshake."""

from pathlib import Path
from typing import Any

import asyncssh
from asyncssh.encryption import get_encryption_algs
from asyncssh.kex import get_kex_algs
from asyncssh.mac import get_mac_algs

from ...errors import Refusal
from ...store import files
from ...store.site import Site

_MODERN = {
    "kex_algs": ["mlkem768x25519-sha256", "curve25519-sha256", "curve25519-sha256@libssh.org"],
    # The client's order decides. OpenSSH puts chacha20 first, and it costs asyncssh five times as much as these.
    "encryption_algs": ["aes128-gcm@openssh.com", "aes256-gcm@openssh.com", "aes256-ctr"],
    "mac_algs": ["hmac-sha2-256-etm@openssh.com", "hmac-sha2-512-etm@openssh.com", "hmac-sha2-256"],  # Dropbear's
    "compression_algs": ["none"],  # it triples memory and saves nothing
}
_LEGACY = {
    "kex_algs": [
        "ecdh-sha2-nistp256",
        "diffie-hellman-group-exchange-sha256",
        "diffie-hellman-group14-sha256",
        "diffie-hellman-group14-sha1",
    ],
    "encryption_algs": ["chacha20-poly1305@openssh.com", "aes128-ctr", "aes256-cbc", "aes128-cbc", "3des-cbc"],
    "mac_algs": ["hmac-sha1"],
    "compression_algs": [],
}


def handshake_options(site: Site, legacy: bool) -> dict[str, Any]:
    """Makes any host key that is missing. Every option is always given, so that a reload can turn LEGACY off."""
    options: dict[str, Any] = {name: _MODERN[name] + (_LEGACY[name] if legacy else []) for name in _MODERN}
    # What asyncssh has depends on the OpenSSL under it: there is no ML-KEM before 3.5, nor in LibreSSL.
    available = {name.decode() for name in (*get_kex_algs(), *get_encryption_algs(), *get_mac_algs(), b"none")}
    options = {name: [each for each in wanted if each in available] for name, wanted in options.items()}
    return options | {
        "server_host_keys": [_host_key(site, kind) for kind in ("ssh-ed25519", "ssh-rsa")[: 1 + legacy]],
        "server_host_key_algs": ["ssh-ed25519", *(("rsa-sha2-512", "rsa-sha2-256", "ssh-rsa") if legacy else ())],
        "pubkey_signature_algs": "+ssh-rsa" if legacy else "default",
    }


def _host_key(site: Site, algorithm: str) -> asyncssh.SSHKey:
    path = site.private / f"host_key_{algorithm.removeprefix('ssh-')}"
    if not path.exists():
        files.write(path, asyncssh.generate_private_key(algorithm).export_private_key(), files.PRIVATE_FILE)
    return read_host_key(path)


def read_host_key(path: Path) -> asyncssh.SSHKey:
    try:
        return asyncssh.read_private_key(path)
    except asyncssh.KeyImportError:
        raise Refusal(f"{path.name} is damaged; restore it, or delete it to have a new one made") from None
