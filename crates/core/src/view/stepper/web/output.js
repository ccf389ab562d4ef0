// What the program has printed so far. `view/program.rs` counts the same for the terminal.

import { html, reveal } from "./dom.js";
import { grouped } from "./words.js";

/** The most that the pane holds, so that a step takes no longer late in a long run. */
const SHOWN_BYTES = 8000;

/** What a terminal would take as a colour or a movement of its cursor. */
// eslint-disable-next-line no-control-regex
const ESCAPES = /\u001b\[[0-9;?]*[A-Za-z]|[\u0000-\u0008\u000b-\u001f]/g;

/**
 * How many bytes have been printed. At the last step that is all of them.
 * @param {import("./trace.js").Trace} trace
 * @param {OutputData} output
 * @param {Moment} now
 */
function printedAt(trace, output, { step, stack }) {
  if (step === trace.last) return output.length;
  const levels = stack.map(({ call, index }) => (index < 0 ? 0 : trace.sums(call).printed[index]));
  return Math.min(
    output.length,
    levels.reduce((sum, bytes) => sum + bytes, output.before),
  );
}

export class OutputView {
  /**
   * @param {HTMLElement} frame
   * @param {import("./trace.js").Trace} trace
   * @param {OutputData} output
   */
  constructor(frame, trace, output) {
    this.frame = frame;
    this.trace = trace;
    this.output = output;
    const encoder = new TextEncoder();
    const [head, tail] = [output.head, output.tail].map((text) => encoder.encode(text));
    /** The stretches that the page holds, the later first. */
    this.stretches = [
      { start: output.length - tail.length, bytes: tail },
      { start: 0, bytes: head },
    ];
    this.note = html("p", { class: "note" });
    this.earlier = html("span", {});
    this.latest = html("mark", {});
    this.end = html("div", {});
    frame.append(this.note, html("pre", { class: "printed" }, this.earlier, this.latest), this.end);
  }

  /** @param {Scene} scene */
  show({ now }) {
    const { trace, output } = this;
    const end = printedAt(trace, output, now);
    const held = this.stretches.find(({ start, bytes }) => start < end && end <= start + bytes.length);
    if (!held) {
      const gap = `${grouped(end)} bytes so far. This page holds only the start and the end of this long output.`;
      return this.write(end ? gap : "Nothing yet", "", "");
    }
    const { start, bytes } = held;
    let from = Math.max(0, end - start - SHOWN_BYTES);
    const isCut = start + from > 0;
    // It begins with a whole line, if one begins soon.
    if (isCut) from += bytes.subarray(from, Math.min(from + 200, end - start - 1)).indexOf(10) + 1;
    const before = now.step ? printedAt(trace, output, trace.at(now.step - 1n)) : end;
    const fresh = Math.max(from, before - start);
    /** @param {number} first @param {number} last */
    const text = (first, last) =>
      new TextDecoder().decode(bytes.subarray(first, last)).replace(ESCAPES, "");
    this.write(isCut ? "earlier …" : "", text(from, fresh), text(fresh, end - start));
  }

  /** @param {string} note @param {string} earlier @param {string} latest what this step printed */
  write(note, earlier, latest) {
    this.note.textContent = note;
    this.earlier.textContent = earlier;
    this.latest.textContent = latest;
  }

  settle() {
    reveal(this.frame, this.end, 0);
  }
}
