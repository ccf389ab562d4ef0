"""Runs the engine's jobs for `hanoi grade`, as the site's worker does. main.rs is the other side.

A job is a line. Each piece of its records, and then its ending, goes back as a letter, a length of
four bytes and the data. The engine answers each piece with a line that says whether to go on.
"""

from __future__ import annotations

import os

import runner


def main() -> None:
    # A student's code keeps the usual streams, which now lead nowhere.
    with open(os.dup(0), "rb") as jobs, open(os.dup(1), "wb") as replies:
        for stream in (0, 1):
            os.dup2(os.open(os.devnull, os.O_RDWR), stream)

        def send(kind: bytes, data: bytes) -> None:
            replies.write(kind + len(data).to_bytes(4, "big") + data)
            replies.flush()

        def feed(data: bytes) -> bool:
            send(b"R", data)
            return jobs.readline() == b"y\n"

        while job := jobs.readline():
            send(b"E", runner.run(job.decode(), feed).encode())


if __name__ == "__main__":
    main()
