// The panel that asks predict mode's questions and keeps the score.

import { fill, find, hit, html } from "./dom.js";
import { marked } from "./narrate.js";
import { questionAt } from "./predict.js";

/** A second press this soon and this near is the rest of a double tap: milliseconds, and pixels. */
const DOUBLE_TAP_TIME = 500;
const DOUBLE_TAP_DISTANCE = 40;

export class Quiz {
  /**
   * @param {HTMLElement} panel
   * @param {import("./trace.js").Trace} trace
   * @param {{advance: () => void, save: () => void}} stepper
   */
  constructor(panel, trace, stepper) {
    this.panel = panel;
    this.trace = trace;
    this.stepper = stepper;
    this.choices = find(panel, ".choices");
    /** @type {ReturnType<typeof questionAt>} */
    this.question = null;
    this.step = -1n;
    /**
     * By step, whether each question was answered rightly at the first try.
     * @type {Record<string, boolean>}
     */
    this.results = {};
    /**
     * The results before "Start again", until the next answer.
     * @type {{results: Record<string, boolean>, step: bigint}?}
     */
    this.cleared = null;
    this.choices.addEventListener("click", (event) => {
      this.answer(Number(hit(event, "[data-choice]")?.dataset.choice));
    });
    this.ignoreDoubleTaps();
  }

  /** The first tap may put a new question under the finger, which the second must not answer. */
  ignoreDoubleTaps() {
    /** @type {{time: number, x: number, y: number, step: bigint}?} */
    let last = null;
    /** @param {MouseEvent} event */
    const filter = (event) => {
      // A key or a screen reader presses a button with no pointer.
      if (event.detail === 0) return;
      const isRepeat =
        last &&
        last.step !== this.step &&
        event.timeStamp - last.time < DOUBLE_TAP_TIME &&
        Math.hypot(event.x - last.x, event.y - last.y) < DOUBLE_TAP_DISTANCE;
      if (isRepeat) event.stopPropagation();
      else last = { time: event.timeStamp, x: event.x, y: event.y, step: this.step };
    };
    this.panel.addEventListener("click", filter, { capture: true });
    this.panel.addEventListener("keydown", (event) => {
      if (event.repeat && event.key === "Enter") event.preventDefault();
    });
  }

  /** @param {unknown} saved what `results` held, if storage has kept it */
  restore(saved) {
    const entries = Object.entries(saved ?? {});
    this.results = Object.fromEntries(entries.filter(([, result]) => typeof result === "boolean"));
  }

  /** @param {bigint} step */
  show(step) {
    if (step === this.step) return;
    this.step = step;
    this.question = questionAt(this.trace, step);
    const idle =
      step === this.trace.last
        ? "There is nothing left to predict."
        : "Nothing to predict at this step.";
    find(this.panel, ".prompt").replaceChildren(...marked(this.question?.prompt ?? idle));
    const hadFocus = this.choices.matches(":focus-within");
    const buttons = (this.question?.choices ?? []).map(({ text }, at) =>
      html(
        "button",
        { "data-choice": at },
        html("kbd", {}, String(at + 1)),
        html("span", {}, ...marked(text)),
      ),
    );
    if (!buttons.length && step < this.trace.last)
      buttons.push(html("button", { "data-do": "forward" }, "Go on"));
    this.choices.replaceChildren(...buttons);
    find(this.panel, "[data-do=reveal]").hidden = !this.question;
    if (hadFocus) (buttons[0] ?? this.panel).focus({ preventScroll: true });
    this.say("", "");
  }

  /** @param {boolean} isRight */
  count(isRight) {
    this.results[String(this.step)] ??= isRight;
    this.cleared = null;
    this.stepper.save();
  }

  /** @param {number} at */
  answer(at) {
    const choice = this.question?.choices[at];
    if (!choice) return;
    this.count(!choice.why);
    if (choice.why) {
      this.choices.children[at].classList.add("wrong");
      return this.say(`✕ ${choice.why}`, "wrong");
    }
    this.stepper.advance();
    this.say("✓ Your last answer was right.", "right");
  }

  reveal() {
    this.count(false);
    this.stepper.advance();
  }

  /** Clears the score, or brings back the one just cleared. Gives the step to go to. */
  restartOrUndo() {
    const { cleared } = this;
    this.cleared = cleared ? null : { results: this.results, step: this.step };
    this.results = cleared?.results ?? {};
    // The question is drawn afresh even if the step stays the same.
    this.step = -1n;
    return cleared?.step ?? 0n;
  }

  /** @param {string} sentence @param {string} look */
  say(sentence, look) {
    fill(find(this.panel, ".verdict"), { class: `verdict ${look}` }).replaceChildren(
      ...marked(sentence),
    );
    const results = Object.values(this.results);
    find(this.panel, ".score").textContent = results.length
      ? `${results.filter(Boolean).length} of ${results.length} right on the first try`
      : "";
    const restart = find(this.panel, "[data-do=restart]");
    restart.hidden = !results.length && !this.cleared;
    restart.textContent = this.cleared ? "Undo start again" : "Start again";
  }
}
