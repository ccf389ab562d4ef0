// A sheet that is filled in on the screen: it saves the work in the browser, prints it in full, and
// makes a file to hand in. docs/hand-in.md describes that file.

/**
 * One place to answer in.
 * @typedef {object} AnswerField
 * @property {string} id the same on every copy of a version
 * @property {() => string | string[]} read text, or the letters of the marked choices
 * @property {(value: unknown) => void} write anything that is not such a value clears the field
 */

const HAND_IN_FORMAT = "hanoi-lab-answers";
const HAND_IN_VERSION = 1;
/** A file to hand in holds the sheet's pictures too. */
const MAX_HAND_IN_BYTES = 64 << 20;

/** @param {ParentNode} parent @param {string} selector */
function all(parent, selector) {
  return /** @type {HTMLInputElement[]} */ ([...parent.querySelectorAll(selector)]);
}

/**
 * A text box grows with what is typed. A copy of the text takes its place on paper, where a box
 * would cut it off.
 * @param {string} id
 * @param {HTMLInputElement | HTMLTextAreaElement} box
 * @returns {AnswerField}
 */
function textField(id, box) {
  const copy = document.createElement("span");
  copy.className = `typed ${box.className}`;
  copy.style.cssText = box.style.cssText;
  copy.hidden = true;
  box.after(copy);
  const leastSize = box instanceof HTMLInputElement ? box.size : 0;
  const refresh = () => {
    copy.textContent = box.value;
    box.classList.toggle("filled", box.value !== "");
    if (box instanceof HTMLInputElement) {
      box.size = Math.max(leastSize, box.value.length + 1);
    } else {
      box.style.height = "auto";
      // In ems, because the type is smaller on paper.
      const fontSize = parseFloat(getComputedStyle(box).fontSize);
      if (box.value) box.style.height = `${(box.scrollHeight + 2) / fontSize}em`;
    }
  };
  box.addEventListener("input", refresh);
  addEventListener("resize", () => box.value && refresh());
  // The browser may fill the box by itself, after Back.
  addEventListener("pageshow", () => box.value && refresh());
  return {
    id,
    read: () => box.value,
    write(value) {
      const text = typeof value === "string" ? value : box.defaultValue;
      if (text === box.value) return;
      box.value = text;
      refresh();
    },
  };
}

/** @param {string} id @param {HTMLInputElement[]} marks @returns {AnswerField} */
function choiceField(id, marks) {
  const letters = marks.map((_, at) => String.fromCharCode("a".charCodeAt(0) + at));
  return {
    id,
    read: () => letters.filter((_, at) => marks[at].checked),
    write(value) {
      marks.forEach((mark, at) => {
        mark.checked = Array.isArray(value) && value.includes(letters[at]);
      });
    },
  };
}

/**
 * Gives ids such as `q3.blank2`: the second blank in question 3. Outside the questions it is `blank2`.
 * @param {Element?} question
 * @param {string} prefix
 */
function fieldsIn(question, prefix) {
  /** @param {string} selector */
  const own = (selector) =>
    all(question ?? document, selector).filter((box) => box.closest(".question") === question);
  const marks = own(".choices > li > input");
  return [
    ...own("input.blank").map((box, at) => textField(`${prefix}blank${at + 1}`, box)),
    ...own("textarea.instead").map((box, at) => textField(`${prefix}figure${at + 1}`, box)),
    ...(marks.length ? [choiceField(`${prefix}choice`, marks)] : []),
    ...own("textarea.answer").map((box) => textField(`${prefix}text`, box)),
  ];
}

/** @param {AnswerField[]} fields */
function readFields(fields) {
  return Object.fromEntries(fields.map(({ id, read }) => [id, read()]));
}

class StudentWork {
  /** @param {HTMLElement} toolbar @param {AnswerField[]} details @param {AnswerField[]} answers */
  constructor(toolbar, details, answers) {
    const { activity = "", code = "", recipient = "" } = toolbar.dataset;
    this.sheet = { activity, code, recipient };
    this.toolbar = toolbar;
    /** @type {Record<string, string>} */
    this.messages = JSON.parse(toolbar.dataset.messages ?? "{}");
    this.details = details;
    this.answers = answers;
    // Browsers give all files one storage, and two students may have the same name and version.
    const copy = JSON.stringify([activity, code, recipient, location.pathname]);
    this.key = `hanoi-lab/sheet/${HAND_IN_VERSION}/${copy}`;
    this.isUnsaved = false;
    this.isDownloaded = false;
    this.blank = JSON.stringify(this.read());
  }

  read() {
    return { details: readFields(this.details), answers: readFields(this.answers) };
  }

  /** @param {any} work what `read` gave, or nothing */
  write(work) {
    for (const { id, write } of this.details) write(work?.details?.[id]);
    for (const { id, write } of this.answers) write(work?.answers?.[id]);
  }

  isBlank() {
    return JSON.stringify(this.read()) === this.blank;
  }

  /**
   * A message in the sheet's language.
   * @param {string} name
   * @param {Record<string, string>} values
   */
  message(name, values = {}) {
    return (this.messages[name] ?? name).replace(/\{\$(\w+)\}/g, (_, key) => values[key]);
  }

  /** @param {string} name @param {Record<string, string>} values */
  warn(name, values = {}) {
    this.say(name, values);
    this.toolbar.classList.add("warns");
  }

  /** @param {string} name @param {Record<string, string>} values */
  say(name, values = {}) {
    const message = this.message(name, values);
    const status = all(this.toolbar, "[role=status]")[0];
    if (status.textContent !== message) status.textContent = message;
    this.toolbar.classList.remove("warns");
  }

  restore() {
    if (this.isUnsaved) return;
    try {
      this.write(JSON.parse(localStorage.getItem(this.key) ?? "null"));
    } catch (error) {
      // Damaged work is replaced by the next save. Any other error means that storage is blocked.
      if (!(error instanceof SyntaxError)) return this.warn("cannot_save");
    }
    this.say(this.isBlank() ? "will_save" : "restored");
  }

  save() {
    this.isDownloaded = false;
    try {
      if (this.isBlank()) localStorage.removeItem(this.key);
      else localStorage.setItem(this.key, JSON.stringify(this.read()));
      this.isUnsaved = false;
      this.say("saved");
    } catch {
      this.isUnsaved = !this.isBlank();
      this.warn("cannot_save");
    }
  }

  clear() {
    if (!confirm(this.message("ask_clear"))) return;
    this.write(null);
    this.save();
    this.say("cleared");
  }

  /** The student, or the members of the team. */
  name() {
    const typed = all(document, "input[data-is-name]").map((box) => box.value.trim());
    return [...new Set(typed.filter(Boolean))].join(", ") || this.sheet.recipient;
  }

  /** The sheet with the answers written in, for a teacher, and the same answers as JSON. */
  handIn() {
    const page = /** @type {HTMLElement} */ (document.documentElement.cloneNode(true));
    page.classList.add("hand-in");
    for (const part of all(page, "script, .toolbar, input[type=text], textarea")) part.remove();
    for (const copy of all(page, ".typed")) copy.hidden = false;
    for (const mark of all(page, ".choices input")) {
      mark.defaultChecked = mark.checked;
      mark.disabled = true;
    }
    const data = {
      format: HAND_IN_FORMAT,
      version: HAND_IN_VERSION,
      ...this.sheet,
      name: this.name(),
      saved: new Date().toISOString(),
      ...this.read(),
    };
    const script = document.createElement("script");
    script.type = "application/json";
    script.id = HAND_IN_FORMAT;
    script.textContent = JSON.stringify(data, null, 2).replaceAll("<", "\\u003c");
    all(page, "body")[0].append(script);
    return `<!doctype html>\n${page.outerHTML}\n`;
  }

  download() {
    const { activity, code } = this.sheet;
    const words = [this.name(), activity, code].join(" ").match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
    const link = document.createElement("a");
    // File systems allow 255 bytes, and a letter may take four.
    link.download = `${[...words.join("-")].slice(0, 60).join("")}-answers.html`;
    link.href = URL.createObjectURL(new Blob([this.handIn()], { type: "text/html" }));
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
    this.isDownloaded = true;
    if (this.name()) this.say("hand_in", { file: link.download });
    else this.warn("no_name");
  }

  /** @param {File} file */
  async open(file) {
    const data = await readHandIn(file);
    const values = { file: file.name, activity: data?.activity, code: data?.code };
    if (data?.format !== HAND_IN_FORMAT) return this.warn("no_answers", values);
    if (data.version !== HAND_IN_VERSION) return this.warn("newer", values);
    if (data.activity !== this.sheet.activity || data.code !== this.sheet.code)
      return this.warn("other_sheet", values);
    if (!this.isBlank() && !confirm(this.message("ask_replace", values))) return;
    this.write(data);
    this.save();
  }

  listen() {
    const picker = all(this.toolbar, "input[type=file]")[0];
    /** @type {Record<string, () => void>} */
    const actions = {
      print: () => print(),
      download: () => this.download(),
      open: () => picker.click(),
      clear: () => this.clear(),
    };
    for (const button of all(this.toolbar, "[data-do]"))
      button.addEventListener("click", actions[button.dataset.do ?? ""]);
    picker.addEventListener("change", async () => {
      if (picker.files?.length) await this.open(picker.files[0]);
      picker.value = "";
    });
    document.addEventListener("input", ({ target }) => target === picker || this.save());
    // The same sheet may be open in another tab, or may have been while this one was away.
    addEventListener("storage", ({ key }) => key === this.key && this.restore());
    addEventListener("pageshow", () => this.restore());
    addEventListener("beforeunload", (event) => {
      if (this.isUnsaved && !this.isDownloaded) event.preventDefault();
    });
  }
}

/**
 * The JSON in a file that `handIn` made, or null for any other file.
 * @param {File} file
 */
async function readHandIn(file) {
  if (file.size > MAX_HAND_IN_BYTES) return null;
  try {
    const page = new DOMParser().parseFromString(await file.text(), "text/html");
    return JSON.parse(page.getElementById(HAND_IN_FORMAT)?.textContent ?? "null");
  } catch {
    return null;
  }
}

function startSheet() {
  const details = all(document, ".names input").map((box) => textField(box.name, box));
  const answers = [
    ...fieldsIn(null, ""),
    ...all(document, ".question").flatMap((question, at) => fieldsIn(question, `q${at + 1}.`)),
  ];
  for (const box of all(document, ".names input")) box.dispatchEvent(new Event("input"));

  // A click on the words of a choice marks it, as a click on a label would.
  for (const words of all(document, ".sheet .choices > li > div")) {
    words.addEventListener("click", ({ target }) => {
      if (!(target instanceof HTMLInputElement))
        words.parentElement?.querySelector("input")?.click();
    });
  }

  // A key has no toolbar, nor has a teacher's own page.html unless it adds one.
  const [toolbar] = all(document, ".toolbar");
  if (!toolbar || !answers.length) return;
  // A handout has no line for a name, but work that is handed in needs one.
  for (const part of [toolbar, ...all(document, ".names")]) part.hidden = false;
  const work = new StudentWork(toolbar, details, answers);
  work.restore();
  work.listen();
}

startSheet();
