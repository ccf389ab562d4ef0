// Shift+Enter moves on to the next cell, and Jupyter keeps that one in view while the output grows
// above it. So the top of a verdict, an error or a game would be out of sight. This goes with each
// output, and scrolls to it if the reader is still there.
{
  const output = document.currentScript?.closest(".jp-OutputArea");
  const cell = output?.closest(".jp-Cell");
  const reveal = () => {
    const next = cell?.nextElementSibling;
    const isOnNext = next?.matches(".jp-mod-commandMode .jp-mod-active");
    if (!output || !cell || !(isOnNext || cell.matches(".jp-mod-active"))) return;
    cell.scrollIntoView({ block: "nearest" });
    const height = cell.closest(".jp-Notebook")?.clientHeight ?? innerHeight;
    output.scrollIntoView({ block: output.clientHeight > height ? "start" : "nearest" });
  };
  // Pictures get their size, and Jupyter finishes its own scrolling, a moment later.
  const timers = [0, 250].map((wait) => setTimeout(reveal, wait));
  for (const action of ["pointerdown", "wheel"])
    addEventListener(action, () => timers.forEach(clearTimeout), { capture: true, once: true });
}
