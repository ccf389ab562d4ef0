// The game: the player's moves, by dragging, tapping or keys. The game in a terminal says the same,
// and `tests/data/games.txt` holds the two together.

import { Attempt } from "./attempt.js";
import { fill, find, html, reveal } from "./dom.js";
import { listenToBoard } from "./drag.js";
import { Guide } from "./guide.js";
import { borrowKeys, mount } from "./host.js";
import { PegsView, pegWords } from "./pegs.js";
import { PlayerStorage } from "./storage.js";
import { count, grouped, moveWords } from "./words.js";

/** The list shows this many of the latest moves. Copying gives them all. */
const LISTED = 200;

class Game {
  /** @param {HTMLElement} app @param {GameData} data @param {PlayerStorage} storage */
  constructor(app, data, storage) {
    this.storage = storage;
    this.app = app;
    this.data = data;
    this.names = data.puzzle.names;
    this.guide = new Guide(data);
    const saved = storage.restored ?? storage.replaced;
    /** What "Start again" has cleared, for Undo to bring back. The latest is last. */
    this.earlier = Array.isArray(saved) ? saved.map((one) => Attempt.from(data, one)) : [];
    this.attempt = this.earlier.pop() ?? new Attempt(data);
    /**
     * The peg whose top disk is lifted.
     * @type {number?}
     */
    this.held = null;
    this.pegs = new PegsView(find(app, ".board"), data.puzzle);
    new PegsView(find(app, ".goal"), { ...data.puzzle, start: data.puzzle.goal });
    this.buttons = this.names.map((_, peg) => html("button", { "data-peg": peg }));
    find(app, ".grips").append(...this.buttons);
    find(app, ".title").textContent = data.title;
    find(app, ".summary").textContent = data.rules;
    find(app, ".target").textContent = data.target;
    find(app, ".fewest").textContent = data.fewest ?? "not known";
    find(app, ".fewest").classList.toggle("long", (data.fewest ?? "not known").length > 7);
    listenToBoard(find(app, ".board"), this.pegs, this);
    if (!this.attempt.moves.length) this.introduce();
    else if (storage.restored) this.resume();
    else this.restart();
  }

  introduce() {
    const keys = `press their letters, A to ${this.names.at(-1)}`;
    if (this.attempt.isSolved())
      this.draw("The disks are at the goal already.", "There is nothing to move.");
    else
      this.draw("Make the pegs look like the goal.", `Drag a disk, or tap two pegs, or ${keys}.`);
  }

  resume() {
    const moves = count(this.attempt.moves.length, "move");
    this.draw(`You are back where you were, after ${moves}.`, "", { isInstant: true });
  }

  /**
   * Lifts a peg's top disk, or puts the lifted disk there.
   * @param {number} peg
   */
  tap(peg, isDropped = false) {
    if (this.held === null) this.lift(peg);
    else if (this.held === peg) this.putBack();
    else this.put({ disk: this.attempt.top(this.held), from: this.held, to: peg }, isDropped);
  }

  /** @param {number} peg */
  lift(peg) {
    const disk = this.attempt.top(peg);
    const name = this.names[peg];
    if (!disk) {
      const what = `✕ Peg ${name} has no disk to move.`;
      return this.draw(what, "Choose a peg that has one.", { look: "wrong" });
    }
    this.held = peg;
    this.draw(`You are holding disk ${disk}, from ${name}.`, "Choose the peg to put it on.");
  }

  /** @param {number} x @param {number} y */
  carry(x, y) {
    if (this.held !== null) this.pegs.carry(this.attempt.top(this.held), x, y);
  }

  /** @param {Move} move @param {boolean} isInstant */
  put(move, isInstant) {
    const { attempt } = this;
    this.held = null;
    const rule = attempt.brokenRule(move);
    if (rule) {
      const remark = "The disk goes back, and the move does not count.";
      return this.draw(`✕ Not allowed: ${rule}.`, remark, { look: "wrong", arrow: move });
    }
    attempt.play(move);
    const made = attempt.moves.length;
    if (attempt.isSolved()) {
      const what = `✓ Solved in ${count(made, "move")}!`;
      return this.draw(what, this.verdict().trim(), { look: "right", isInstant });
    }
    this.draw(`Move ${grouped(made)}: ${moveWords(move, this.names)}.`, "", { isInstant });
  }

  verdict() {
    const { fewest, proved } = this.data;
    const { moves, hints } = this.attempt;
    const help = hints ? ` You used ${count(hints, "hint")}.` : "";
    if (fewest === null) return help;
    const extra = BigInt(moves.length) - BigInt(fewest.replaceAll(",", ""));
    if (extra > 0n) return `It can be done in ${fewest}. Can you find how?${help}`;
    if (proved) return `No solution is shorter.${help}`;
    return `That ${extra ? "beats" : "equals"} the best that Hanoi Lab knows.${help}`;
  }

  putBack() {
    if (this.held === null) return;
    const sentence = `Disk ${this.attempt.top(this.held)} stays on ${this.names[this.held]}.`;
    this.held = null;
    this.draw(sentence, "");
  }

  undo() {
    this.held = null;
    const move = this.attempt.takeBack();
    if (move) return this.draw(`You undid ${moveWords(move, this.names)}.`, "");
    const attempt = this.earlier.pop();
    if (!attempt) return this.draw("There is no move to undo.", "");
    this.attempt = attempt;
    this.resume();
  }

  restart() {
    this.held = null;
    this.attempt.isHinted = false;
    if (this.attempt.moves.length) this.earlier.push(this.attempt);
    this.attempt = new Attempt(this.data);
    const cleared = this.earlier.at(-1)?.moves.length;
    const remark = cleared ? `Undo brings back your ${count(cleared, "move")}.` : "";
    this.draw("The disks are back at the start.", remark);
  }

  hint() {
    this.held = null;
    const hint = this.guide.hint(this.attempt.position, this.attempt.moves);
    if (!hint) return this.draw("The puzzle is solved.", "");
    this.attempt.countHint();
    const length = hint.left === null ? "" : `: ${count(hint.left, "move")} from here`;
    const remark = hint.isShortest
      ? `This move starts a shortest path to the goal${length}.`
      : `This move starts a path to the goal${length}. That path is not proved shortest.`;
    this.draw(`Hint: move ${moveWords(hint.move, this.names)}.`, remark, { arrow: hint.move });
  }

  async copy() {
    const { moves } = this.attempt;
    if (!moves.length) return;
    const lines = moves.map((move) => `Move ${moveWords(move, this.names)}\n`);
    const text = `${this.data.header}\n${lines.join("")}`;
    try {
      await navigator.clipboard.writeText(text);
      this.draw(`Copied ${count(moves.length, "move")}.`, "Paste them wherever you need them.");
    } catch {
      // A page that is served without HTTPS has no clipboard.
      this.draw("Copy the moves from the box.", "This browser does not let the page copy them.");
      const box = /** @type {HTMLTextAreaElement} */ (find(this.app, "textarea"));
      Object.assign(box, { hidden: false, value: text }).select();
    }
  }

  /**
   * @param {string} what
   * @param {string} remark
   * @param {{look?: string, arrow?: Move, isInstant?: boolean}} options
   */
  draw(what, remark, { look = "", arrow, isInstant = false } = {}) {
    const { app, attempt, earlier, held } = this;
    const { position, moves: played } = attempt;
    this.storage.save([...earlier, attempt].map((one) => one.toJSON()));
    fill(find(app, ".what"), { class: `what ${look}` }).textContent = what;
    find(app, ".remark").textContent = remark;
    find(app, ".count").textContent = grouped(played.length);
    find(app, "textarea").hidden = true;
    const lifted = held === null ? null : attempt.top(held);
    this.pegs.show({
      position,
      roles: [],
      lifted,
      arrow,
      refused: look === "wrong",
      duration: isInstant ? 0 : 260,
    });
    this.buttons.forEach((button, peg) => {
      fill(button, {
        "aria-label": pegWords(position, peg, this.names[peg]),
        "aria-pressed": String(held === peg),
      });
    });
    const idle = {
      undo: !played.length && !earlier.length,
      copy: !played.length,
      hint: attempt.isSolved(),
    };
    for (const [name, isIdle] of Object.entries(idle))
      fill(find(app, `[data-do=${name}]`), { "aria-disabled": isIdle && "true" });
    const first = Math.max(0, played.length - LISTED);
    const rows = played.slice(first).map(({ disk, from, to }, at) => {
      return html(
        "li",
        {},
        html("span", {}, grouped(first + at + 1)),
        `disk ${disk} ${this.names[from]}→${this.names[to]}`,
      );
    });
    find(app, ".made").replaceChildren(
      ...(rows.length ? rows : [html("li", { class: "note" }, "None yet")]),
    );
    reveal(find(app, ".history"), rows.at(-1) ?? null);
  }
}

/** @param {HTMLElement} host @param {Shell} shell @param {GameData} data */
export function start(host, shell, data) {
  const { app, listen } = mount(host, shell);
  const game = new Game(app, data, new PlayerStorage(host, shell, data));
  /** @type {Record<string, () => void>} */
  const actions = {
    undo: () => game.undo(),
    hint: () => game.hint(),
    restart: () => game.restart(),
    copy: () => game.copy(),
    cancel: () => game.putBack(),
  };
  /** @type {Record<string, string>} */
  const keys = { u: "undo", backspace: "undo", n: "hint", r: "restart", escape: "cancel" };
  data.puzzle.names.forEach((name, peg) => {
    actions[name] = () => game.tap(peg);
    keys[name.toLowerCase()] = keys[peg + 1] = name;
  });
  // A peg's key that is held down would lift its disk and put it back, over and over.
  listen(actions, ({ key, repeat }) => {
    const name = keys[key.toLowerCase()];
    return repeat && name !== "undo" ? undefined : name;
  });
  if (shell.standalone) return;
  borrowKeys(app, (event) => {
    const peg = data.puzzle.names.indexOf(keys[event.key.toLowerCase()]);
    if (peg >= 0 && !event.repeat) game.tap(peg);
    return peg >= 0;
  });
}
