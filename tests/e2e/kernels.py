"""Runs cells and notebooks on a real kernel, for the tests, the benchmark and the scripts."""

import json
import time
from dataclasses import dataclass, field
from pathlib import Path

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import KernelManager

SECONDS = 300
VERDICT = "application/vnd.hanoi.verdict+json"
TOWER = """#[trace]
fn tower(n: u32, source: char, inter: char, dest: char) {
    if n == 0 { return; }
    tower(n - 1, source, dest, inter);
    move_disk(n, source, dest);
    tower(n - 1, inter, source, dest);
}"""


def installed_kernel(data):
    """The folder of the kernel that is registered in the Jupyter data folder `data`."""
    spec = json.loads((data / "kernels/hanoi/kernel.json").read_text())
    return Path(spec["argv"][0]).parent


@dataclass
class Shown:
    """All that one cell showed. A panic leaves `status` at "ok", and shows only in `stderr`."""

    status: str = ""
    outputs: list = field(default_factory=list)
    seconds: float = 0
    errors: list = field(default_factory=list)

    def _stream(self, name):
        return "".join(out.text for out in self.outputs if out.get("name") == name)

    @property
    def stdout(self):
        return self._stream("stdout")

    @property
    def stderr(self):
        return self._stream("stderr")

    @property
    def data(self):
        """The cell's value, by MIME type."""
        return {kind: text for out in self.outputs for kind, text in out.get("data", {}).items()}

    @property
    def text(self):
        return self.data.get("text/plain", "")

    @property
    def notes(self):
        """What the kernel says before the cell's value."""
        said = [out.data["text/plain"] for out in self.outputs if "data" in out]
        return "\n".join(said[:-1])

    @property
    def verdict(self):
        return self.data.get(VERDICT, {}).get("verdict")

    @property
    def html(self):
        return self.data.get("text/html", "")

    @property
    def clean(self):
        return self.status == "ok" and not self.errors and not self.stderr


class Kernel:
    """A running kernel, found under the prefix or Jupyter data folder `data`."""

    def __init__(self, data, name="hanoi", **process_options):
        specs = KernelSpecManager(kernel_dirs=[str(data / "kernels")])
        self.manager = KernelManager(kernel_name=name, kernel_spec_manager=specs)
        self.manager.start_kernel(**process_options)
        self.client = self.manager.client()
        self.client.start_channels()
        try:
            self.client.wait_for_ready(SECONDS)
        except RuntimeError:
            self.close()
            raise

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        self.client.stop_channels()
        self.manager.shutdown_kernel()

    def run(self, code):
        """Runs a cell, and insists that it compiles and prints nothing to stderr."""
        shown = self.attempt(code)
        assert shown.clean, f"{code}\n{shown.errors}\n{shown.stderr}"
        return shown

    def attempt(self, code, expect_stderr=False):
        """Runs a cell that may fail.

        evcxr forwards stderr from another thread, sometimes after the cell has ended. With
        `expect_stderr` this waits for it, and otherwise for a moment.
        """
        shown, started = Shown(), time.perf_counter()

        def keep(message):
            if message["msg_type"] not in ("stream", "error", "execute_result", "display_data"):
                return
            output = nbformat.v4.output_from_msg(message)
            last = shown.outputs[-1] if shown.outputs else {}
            if "name" in output and last.get("name") == output.name:
                last.text += output.text
            else:
                shown.outputs.append(output)

        reply = self.client.execute_interactive(
            code, output_hook=keep, timeout=SECONDS, allow_stdin=False
        )
        shown.status, shown.seconds = reply["content"]["status"], time.perf_counter() - started
        if shown.status == "error":
            shown.errors.append(reply["content"]["evalue"])
        iopub = self.client.iopub_channel
        while iopub.socket.poll(10_000 if expect_stderr and not shown.stderr else 20):
            keep(iopub.get_msg())
        return shown

    def run_notebook(self, notebook):
        """Runs every code cell, storing its outputs. Returns each cell with what it showed."""
        ran = []
        cells = (cell for cell in notebook.cells if cell.cell_type == "code")
        for count, cell in enumerate(cells, 1):
            shown = self.attempt(cell.source, "panics" in cell.metadata.get("tags", []))
            cell.outputs, cell.execution_count = shown.outputs, count
            for output in cell.outputs:
                if "execution_count" in output:
                    output.execution_count = count
            ran.append((cell, shown))
        return ran
