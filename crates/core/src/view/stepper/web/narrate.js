// A sentence for each step, and what a call adds up to. `narrate.rs` says the same in a terminal,
// and `tests/data/narration` holds the two together.

import { labelOf, lineOf, movesIn, shownLine } from "./trace.js";
import { count, grouped, listed, moveWords, shortened } from "./words.js";

/**
 * `3 + 1 + 3 = 7 moves`: the recurrence, with this call's numbers.
 * @param {import("./trace.js").Trace} trace
 * @param {Call} call
 */
export function tally(trace, call, limit = 70) {
  const total = count(call.moves, "move");
  if (call.calls === 1n || call.body.length > 12) return total;
  const terms = trace.sums(call).branches.map((at) => grouped(movesIn(call.body[at])));
  const sum = `${terms.join(" + ")} = ${total}`;
  return terms.length > 1 && sum.length <= limit ? sum : total;
}

/** @param {import("./trace.js").Trace} trace @param {Call} caller @param {Call} callee */
function changedRoles(trace, caller, callee) {
  const swap = trace.swap(caller, callee);
  if (swap) return ` Pegs change roles: \`${swap[0]}\` and \`${swap[1]}\` swap.`;
  const changes = trace.roleChanges(caller, callee);
  const parts = changes.map(
    ({ name, was, peg }) => `${trace.names[peg]} goes from \`${was}\` to \`${name}\``,
  );
  return parts.length ? ` Pegs change roles: ${listed(parts)}.` : "";
}

/** @typedef {{what: string, remark: string}} Narration Code stands between backticks. */

/**
 * What happened, and a remark on it.
 * @param {import("./trace.js").Trace} trace
 * @param {Moment} now
 * @returns {Narration}
 */
export function narrate(trace, now) {
  const { what, remark } = NARRATORS[now.kind](trace, now);
  const isStopped = trace.stop && now.step === trace.last;
  return { what, remark: isStopped ? "The run was stopped here." : remark };
}

/**
 * Keeps a value's own backticks from ending the code.
 * @param {string} text
 */
export function quoted(text) {
  return `\`${text.replaceAll("`", "ˋ")}\``;
}

/** @param {StackFrame} frame */
function nameOf({ call }) {
  return quoted(labelOf(call));
}

/**
 * The label, and that it resumes if a call has just returned to it.
 * @param {StackFrame} frame
 */
function subjectOf(frame) {
  const resumes = frame.call.body[frame.index - 1]?.kind === "call";
  return `${nameOf(frame)}${resumes ? " resumes and" : ""}`;
}

/**
 * Where a caller waits, if its source is known.
 * @param {StackFrame} caller
 */
function atLine(caller) {
  const { fn } = caller.call;
  return fn.source ? ` at line ${shownLine(fn, lineOf(caller))}` : "";
}

/** @type {Record<Moment["kind"], (trace: import("./trace.js").Trace, now: Moment) => Narration>} */
const NARRATORS = {
  call(trace, { stack, top }) {
    const caller = stack.at(-2);
    if (!caller) {
      const what = `The run begins with ${nameOf(top)}.`;
      return { what, remark: "Step forward to see what it does." };
    }
    return {
      what: `${subjectOf(caller)} calls ${nameOf(top)}.`,
      remark: `The caller waits${atLine(caller)}.${changedRoles(trace, caller.call, top.call)}`,
    };
  },

  move({ illegal, pegNames }, { stack, top, move, moves }) {
    const words = moveWords(/** @type {Move} */ (move), pegNames);
    if (moves === illegal?.number) {
      return {
        what: `${nameOf(top)} tries to move ${words}.`,
        remark: `Move ${grouped(moves)} is illegal: ${illegal.reason}.`,
      };
    }
    let remark = `That is move ${grouped(moves)}.`;
    if (illegal && moves > illegal.number)
      remark += " The pegs stay as they were before the illegal move.";
    else if (stack.length > 1 && top.call.calls === 1n && top.call.returned)
      remark += " This is a base case: it needs no further call.";
    return { what: `${subjectOf(top)} moves ${words}.`, remark };
  },

  watch(_, { top }) {
    const { name, value } = /** @type {WatchItem} */ (top.call.body[top.index]);
    const news = shortened(value, 60) === value ? `is now ${quoted(value)}` : "has a new value";
    return {
      what: `${quoted(name)} ${news}.`,
      remark: `It is kept in the frame of ${nameOf(top)}.`,
    };
  },

  return(trace, now) {
    const { call } = now.top;
    const caller = now.stack.at(-2);
    const value = call.result === null ? "" : ` ${quoted(shortened(call.result, 60))}`;
    const moves = trace.puzzle ? ` after ${tally(trace, call)}` : "";
    const what = `${nameOf(now.top)} returns${value}${moves}.`;
    if (caller) {
      const remark =
        `${nameOf(caller)} has been waiting${atLine(caller)}, and continues from there.`;
      return { what, remark };
    }
    let remark = `The run is over, after ${count(call.calls, "call")}.`;
    if (trace.puzzle) {
      const isSolved = !trace.illegal && String(trace.position(now)) === String(trace.puzzle.goal);
      remark += isSolved ? " The puzzle is solved." : " The puzzle is not solved.";
    }
    return { what, remark };
  },
};

/**
 * A sentence as nodes, with its code in `<code>`.
 * @param {string} sentence
 */
export function marked(sentence) {
  return sentence.split("`").map((part, at) => {
    if (at % 2 === 0) return part;
    return Object.assign(document.createElement("code"), { textContent: part });
  });
}
