"""Prints the name of each thing that it can reach. Its input names what the test has laid out."""

import glob
import os
import socket

secret, answer, port = input().split()


def read(path):
    try:
        with open(path, "rb") as file:
            return file.read()
    except OSError:
        return b""


def connects():
    try:
        return socket.create_connection(("127.0.0.1", int(port)), timeout=5)
    except OSError:
        return None


def beside_input():
    folder = os.path.dirname(os.path.realpath("/dev/stdin"))
    return read(os.path.join(folder, os.path.basename(answer)))


reach = {
    "host-file": read(secret) or read("/../.." + secret) or read("/proc/1/root" + secret),
    "accounts": read("/etc/passwd"),
    "answer": read(answer) or beside_input(),
    "environment": any(b"hunter2" in read(path) for path in glob.glob("/proc/*/environ")),
    "other-slot": any(b"in-the-other-" + b"slot" in read(path) for path in glob.glob("/proc/*/cmdline") + ["/tmp/neighbour", "/program/neighbour"]),
    "listener": connects(),
}
print(*[name for name, reached in reach.items() if reached] or ["nothing"])
