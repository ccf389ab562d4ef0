"""`--terminal`, in a real terminal: tmux, with a server of its own."""

import os
import shlex
import signal
import subprocess
import time

import pytest
from players import DATA


class Terminal:
    def __init__(self, folder, command):
        self.folder = folder
        # The shell outlives hanoi, and says whether the terminal's settings are as they were.
        script = f"""before=$(stty -g)
            sh -c 'echo $$ > pid; exec "$@"' sh {shlex.join(map(str, command))}
            status=$?; [ "$before" = "$(stty -g)" ] && echo "restored $status"; read line"""
        self.tmux("new-session", "-d", "-x", "80", "-y", "24", "sh", "-c", script)

    def tmux(self, *args):
        command = ["tmux", "-u", "-f", os.devnull, "-S", "socket", *args]
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, check=True)
        return done.stdout

    def send(self, *keys):
        self.tmux("send-keys", *keys)

    def wait_for(self, *words):
        deadline = time.monotonic() + 60
        while not all(word in (screen := self.tmux("capture-pane", "-p")) for word in words):
            assert time.monotonic() < deadline, screen
            time.sleep(0.05)
        return screen

    def assert_restored(self):
        screen = self.wait_for("restored 0")
        assert self.tmux("display", "-p", "#{alternate_on} #{cursor_flag}") == "0 1\n"
        return screen


@pytest.fixture
def terminal(hanoi_bin, tmp_path):
    opened = []

    def start(*args):
        opened.append(Terminal(tmp_path, [hanoi_bin, *args, "--terminal"]))
        opened[0].wait_for("q quit")
        return opened[0]

    yield start
    opened[0].tmux("kill-server")


def test_the_stepper_steps_and_survives_resizing(terminal):
    screen = terminal("step")
    screen.send("i", "o", "m")
    screen.wait_for(
        "tower(2, A, C, B) resumes and moves disk 2 from A to B.",
        "▶ 7   move_disk(n, source, dest);",
        "… tower(n=3 source=A inter=B dest=C)",
        "✓ tower(1, A, B, C) 1 move",
    )
    screen.send("u")
    screen.wait_for("tower(2, A, C, B) returns after 1 + 1 + 1 = 3 moves.")
    screen.tmux("resize-window", "-x", "30", "-y", "8")
    screen.wait_for("Make the window")
    screen.tmux("resize-window", "-x", "140", "-y", "40")
    screen.wait_for("Moves", "3 disk 1 C→B")
    screen.send("+", "+", "+", "+", "Space")
    screen.wait_for("The run is over, after 7 calls. The puzzle is solved.")
    screen.send("q")
    screen.assert_restored()


def test_the_stepper_goes_to_any_move_of_64_disks(terminal):
    screen = terminal("step", "-n", 64)
    screen.send("g", str(2**63), "Enter")
    screen.wait_for("moves disk 64 from A to C")
    screen.send("g", str(2**64), "Enter")
    screen.wait_for("there is no move")
    screen.send("C-c")
    screen.assert_restored()


def test_checked_moves_are_stepped_up_to_the_illegal_one(terminal, tmp_path):
    (tmp_path / "moves.txt").write_text("AC AC BC")
    screen = terminal("check", "moves.txt")
    screen.send("e")
    screen.wait_for("Move 2 is illegal: disk 2 may not go on the smaller disk 1.")
    screen.send("q")
    screen.wait_for("Read 3 moves", "restored 1")


def test_a_signal_restores_the_terminal(terminal, tmp_path):
    screen = terminal("step")
    os.kill(int((tmp_path / "pid").read_text()), signal.SIGTERM)
    screen.assert_restored()


def test_the_game_refuses_hints_undoes_and_prints_its_moves(terminal):
    screen = terminal("play", "-n", 2)
    screen.send("acac")
    screen.wait_for("Not allowed: disk 2 may not go on the smaller disk 1.")
    screen.send("n")
    screen.wait_for(
        "Hint: move disk 1 from C to B.", "a shortest path to the goal: 3 moves from here"
    )
    screen.send("u", "ab13bc")
    screen.wait_for("Solved in 3 moves!", "Your moves: 3   Fewest possible: 3")
    screen.send("q")
    printed = (
        "Puzzle: -n 2\nMove disk 1 from A to B\nMove disk 2 from A to C\nMove disk 1 from B to C"
    )
    assert printed in screen.assert_restored()


@pytest.mark.parametrize("command", ["step", "play"])
def test_a_pipe_is_refused(hanoi, command):
    done = hanoi(command, "--terminal", status=2, stdin=subprocess.DEVNULL)
    assert "redirected" in done.stderr and done.stdout == ""


def test_a_program_shows_its_file_its_lines_and_its_output(terminal):
    screen = terminal("step", "--trace", DATA / "python-trace.json")
    assert "disco 1: 1" not in screen.wait_for("Code: torres.py", "¡Hola! <b>", "spare")
    screen.send("m")
    screen.wait_for("▶16 ", "disco 1: 1 → 2")
