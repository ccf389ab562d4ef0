// The stepper: one step number, and the panes that show it.

import { formatView, parseView, readAddress, wasReloaded, writeAddress } from "./address.js";
import { fill, find, findAll, hit, watchSize } from "./dom.js";
import { GotoBox } from "./goto.js";
import { marked, narrate } from "./narrate.js";
import { MovesView, shareOf } from "./moves.js";
import { OutputView } from "./output.js";
import { StackView } from "./stack.js";
import { CodeView } from "./code.js";
import { PegsView } from "./pegs.js";
import { questionAt } from "./predict.js";
import { Quiz } from "./quiz.js";
import { Trace, endOf } from "./trace.js";
import { bulkOf } from "./tree-layout.js";
import { MAX_UNFOLDED, TreeView } from "./tree.js";
import { columnsOf, grouped } from "./words.js";

/** A slider cannot tell more places apart. */
const NOTCHES = 10_000n;

/** In pixels. */
const SHORT_WINDOW = 760;

export class Stepper {
  /**
   * @param {HTMLElement} app
   * @param {StepperData} data
   * @param {boolean} ownsAddress
   * @param {import("./storage.js").PlayerStorage} storage
   */
  constructor(app, data, ownsAddress, storage) {
    this.storage = storage;
    this.app = app;
    this.data = data;
    this.ownsAddress = ownsAddress;
    const trace = (this.trace = new Trace(data));
    this.now = trace.at(0n);
    /** @type {Visit?} */
    this.chosen = null;
    this.predicts = data.predict;
    this.hidden = new Set(data.hidden);
    // In a small window, the question and the code that answers it leave room for no more.
    if (data.predict && !ownsAddress && innerHeight < SHORT_WINDOW)
      this.hidden.add("tree").add("moves");
    this.timer = 0;
    this.slider = /** @type {HTMLInputElement} */ (find(app, ".slider"));
    this.goto = new GotoBox(app, trace, this);
    this.speed = /** @type {HTMLSelectElement} */ (find(app, ".speed"));
    this.notches = trace.last < NOTCHES ? trace.last : NOTCHES;

    /** @param {string} pane */
    const body = (pane) => find(app, `[data-pane=${pane}] .body`);
    /** @param {bigint} step @param {Visit?} visit */
    const visit = (step, visit = null) => {
      this.chosen = visit;
      this.jump(step);
    };
    this.pegs = trace.puzzle && new PegsView(body("pegs"), trace.puzzle, true);
    this.tree = new TreeView(body("tree"), trace, visit);
    this.texts = {
      code: new CodeView(body("code")),
      moves: new MovesView(body("moves"), trace, visit),
      ...(data.output && { output: new OutputView(body("output"), trace, data.output) }),
      stack: new StackView(body("stack"), trace, (frame) => this.choose(frame)),
    };
    watchSize(body("stack"), () => this.texts.stack.settle());
    this.quiz = new Quiz(find(app, ".quiz"), trace, this);
    this.introduce();
    this.listen();
    const saved = /** @type {{view?: unknown, results?: unknown} | undefined} */ (storage.restored);
    this.quiz.restore(saved?.results);
    // The address lags behind the last few steps, so after a reload the saved view is the newer.
    if (typeof saved?.view === "string" && (!ownsAddress || wasReloaded())) this.open(saved.view);
    else if (ownsAddress) this.open(readAddress());
    else if (data.start) this.open(`step=${data.start}`);
    else this.arrange();
  }

  /** @param {string} view */
  open(view) {
    this.pause();
    Object.assign(this, parseView(view, this.trace, this.data));
    this.arrange();
  }

  save() {
    const view = formatView(this, this.data);
    this.storage.save({ view, results: this.quiz.results });
    if (this.ownsAddress) writeAddress(view);
  }

  /** Fills in what never changes. */
  introduce() {
    const { app, data, trace } = this;
    find(app, ".title").textContent = data.title;
    find(app, ".summary").textContent = data.summary;
    find(app, ".file").textContent = data.codeName ?? "";
    find(app, "[data-toggle=output]").hidden = !data.output;
    this.slider.max = String(this.notches);
    find(app, "[data-do=unfold]").hidden = bulkOf(trace.root) > MAX_UNFOLDED;
    if (!trace.puzzle) for (const part of findAll(app, "[data-needs-pegs]")) part.hidden = true;
    const longest = Math.max(1, ...trace.names.map(columnsOf));
    app.style.setProperty("--longer-names", String(Math.min(8, longest) - 1));
    app.classList.toggle("flat", trace.root.calls === 1n);
    const { illegal, stop } = trace;
    const alarms = {
      illegal: illegal && `Move ${grouped(illegal.number)} is illegal: ${illegal.reason}.`,
      stop,
    };
    for (const [name, message] of Object.entries(alarms)) {
      find(app, `.alarm.${name}`).hidden = !message;
      find(app, `.alarm.${name} p`).textContent = message;
    }
  }

  listen() {
    const { app, trace, slider } = this;
    slider.addEventListener("input", () =>
      this.jump((BigInt(slider.value) * trace.last) / (this.notches || 1n)),
    );
    app.addEventListener("click", (event) => {
      const pane = hit(event, "[data-toggle]")?.dataset.toggle;
      if (!pane) return;
      if (!this.hidden.delete(pane)) this.hidden.add(pane);
      this.arrange();
    });
    if (this.ownsAddress) addEventListener("hashchange", () => this.open(readAddress()));
  }

  /**
   * Where each way of stepping leads from here, if anywhere.
   * @returns {Record<string, bigint?>}
   */
  targets() {
    const { trace, now } = this;
    const next = now.step < trace.last ? trace.at(now.step + 1n) : null;
    const leaving = now.kind === "return" ? now.stack.at(-2) : now.top;
    return {
      first: now.step ? 0n : null,
      back: now.step ? now.step - 1n : null,
      forward: next && next.step,
      last: next && trace.last,
      into: trace.nextCall(now),
      over: next && (next.kind === "call" ? endOf(next.top) : next.step),
      out: next && leaving ? endOf(leaving) : null,
      move: now.moves < trace.root.moves ? trace.stepOfMove(now.moves + 1n) : null,
    };
  }

  /**
   * Steps one of the ways in `targets`. In predict mode, it stops at the first question.
   * @param {string} way
   */
  travel(way) {
    let target = this.targets()[way];
    if (target === null) return false;
    if (this.predicts && way !== "last") {
      let step = this.now.step;
      while (step < target && !questionAt(this.trace, step)) step++;
      if (step < target) target = step;
      if (target === this.now.step) {
        this.quiz.say("Choose an answer first, or press “Show me”.", "");
        return false;
      }
    }
    this.go(target);
    return true;
  }

  /** @param {bigint} step */
  jump(step) {
    this.pause();
    this.go(step);
  }

  /** @param {bigint} step */
  go(step) {
    this.now = this.trace.at(step);
    if (this.chosen && (step < this.chosen.start || step > endOf(this.chosen))) this.chosen = null;
    this.draw();
  }

  advance() {
    this.go(this.now.step + 1n);
  }

  /** @param {Visit?} visit */
  choose(visit) {
    this.chosen = visit?.start === this.chosen?.start ? null : visit;
    this.draw();
  }

  play() {
    if (this.now.step === this.trace.last) this.go(0n);
    const tick = () => {
      const { illegal, last } = this.trace;
      const hasMoved = this.travel("forward");
      const isIllegal = this.now.move && this.now.moves === illegal?.number;
      if (!hasMoved || isIllegal || this.now.step === last || !this.app.isConnected)
        return this.pause();
      this.timer = setTimeout(tick, this.interval());
    };
    this.showPlaying(true);
    tick();
  }

  interval() {
    return 1000 / Number(this.speed.value);
  }

  pause() {
    clearTimeout(this.timer);
    this.timer = 0;
    this.showPlaying(false);
  }

  /** @param {boolean} isPlaying */
  showPlaying(isPlaying) {
    this.app.classList.toggle("playing", isPlaying);
    find(this.app, "[data-do=play] span").textContent = isPlaying ? "Pause" : "Play";
    // A screen reader cannot keep up with fast play.
    fill(find(this.app, ".narration"), {
      "aria-live": isPlaying && this.interval() < 1000 ? "off" : "polite",
    });
  }

  /**
   * Shows or hides the controls that a cell begins without.
   * @param {boolean} isShown
   */
  showAll(isShown) {
    this.app.classList.toggle("full", isShown);
    for (const button of findAll(this.app, "[data-do=more]"))
      fill(button, { "aria-expanded": String(isShown) }).textContent = isShown ? "Less" : "More";
  }

  /** @param {string} pane */
  shows(pane) {
    if (pane === "output" && !this.data.output) return false;
    return (
      !this.hidden.has(pane) &&
      (Boolean(this.trace.puzzle) || (pane !== "pegs" && pane !== "moves"))
    );
  }

  /** Shows and hides panes. */
  arrange() {
    for (const pane of findAll(this.app, "[data-pane]")) {
      const name = pane.dataset.pane ?? "";
      pane.hidden = !this.shows(name);
      fill(find(this.app, `[data-toggle=${name}]`), { "aria-pressed": String(!pane.hidden) });
    }
    for (const row of findAll(this.app, ".row"))
      row.hidden = !row.querySelector("[data-pane]:not([hidden])");
    fill(find(this.app, "[data-do=predict]"), { "aria-pressed": String(this.predicts) });
    this.quiz.panel.hidden = !this.predicts;
    this.app.classList.toggle("predicting", this.predicts);
    this.draw();
  }

  draw() {
    const { app, trace, now, chosen } = this;
    const scene = { now, chosen, secret: this.predicts };
    const { what, remark } = narrate(trace, now);
    find(app, ".what").replaceChildren(...marked(what));
    find(app, ".remark").replaceChildren(...marked(remark));
    find(app, ".share").textContent = chosen && trace.puzzle ? shareOf(chosen) : "";
    app.dataset.step = String(now.step);
    if (this.predicts) this.quiz.show(now.step);
    if (this.shows("tree")) this.tree.show(scene);
    const call = (chosen ?? now.top).call;
    this.pegs?.show({
      position: trace.position(now),
      roles: trace.roles(call),
      own: trace.effect(call),
      arrow: trace.illegal && now.moves > trace.illegal.number ? null : now.move,
      refused: Boolean(now.move) && now.moves === trace.illegal?.number,
      duration: Math.min(480, this.interval() * 0.85),
    });
    const views = Object.entries(this.texts).flatMap(([pane, view]) =>
      this.shows(pane) ? [view] : [],
    );
    for (const view of views) view.show(scene);

    for (const [way, target] of Object.entries(this.targets())) {
      // Unlike `disabled`, this lets the button keep the focus.
      fill(find(app, `.controls [data-do=${way}]`), { "aria-disabled": target === null && "true" });
    }
    this.slider.value = String((now.step * this.notches + trace.last / 2n) / (trace.last || 1n));
    fill(this.slider, { "aria-valuetext": `Step ${grouped(now.step)} of ${grouped(trace.last)}` });
    this.goto.show(now);
    // The stack comes last, since it draws after it has measured.
    for (const view of views) view.settle();
    this.save();
  }
}
