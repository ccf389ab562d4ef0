// All of a student's work as one file. docs/site.md describes it.

import { make } from "./elements.js";
import { allAnswers, allSheets, saveAnswer, saveName, saveSheet, savedAnswer, savedName } from "./saved.js";

const KIND = "hanoi-lab-work";
const FORMAT = 1;
const MAX_BYTES = 5 << 20;
const VERDICTS = ["passed", "wrong", "not-yet", "unreadable", "broken"];

export function downloadWork() {
  const name = savedName().trim();
  const saved = new Date().toISOString();
  const work = { kind: KIND, format: FORMAT, name, saved, lessons: allAnswers(), sheets: allSheets() };
  const file = new Blob([`${JSON.stringify(work, null, 2)}\n`], { type: "application/json" });
  const words = name.slice(0, 60).match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  make("a", { href: URL.createObjectURL(file), download: `${["hanoi-work", ...words].join("-")}.json` }).click();
}

/** Why a file cannot be loaded, in words for the student. */
export class Unreadable extends Error {}

/** @param {unknown} value @returns {value is Record<string, any>} */
const isRecord = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** Windows' editors may have saved it again as UTF-16. @param {File} file */
async function textOf(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  return new TextDecoder({ 0xff: "utf-16le", 0xfe: "utf-16be" }[bytes[0]] ?? "utf-8").decode(bytes);
}

/** @param {SavedSheet} sheet */
const filledIn = (sheet) => Object.entries(sheet.answers ?? {}).filter(([, value]) => String(value) !== "");

/** @param {SavedSheet} here @param {SavedSheet[]} loaded */
function replacedOn(here, loaded) {
  const same = loaded.find(({ activity, code }) => activity === here.activity && code === here.code);
  return same ? filledIn(here).filter(([id, value]) => String(value) !== String(same.answers[id])) : [];
}

/** @param {File} file */
export async function readWork(file) {
  const notWork = new Unreadable(
    `${file.name} is not a work file from this site, or it is damaged. ` +
      "Choose the file that “Download my work” made.",
  );
  if (file.size > MAX_BYTES) throw notWork;
  const work = await textOf(file)
    .then(JSON.parse)
    .catch(() => null);
  if (work?.kind !== KIND) throw notWork;
  if (work.format > FORMAT) {
    throw new Unreadable(`${file.name} is from a newer Hanoi Lab. Ask your teacher to update this site.`);
  }
  if (work.format !== FORMAT || !isRecord(work.lessons)) throw notWork;
  const answers = Object.entries(work.lessons).flatMap(([lesson, boxes]) => {
    if (!isRecord(boxes)) throw notWork;
    return Object.entries(boxes).map(([id, box]) => {
      if (typeof box?.text !== "string" || `${lesson}${id}`.includes("/")) throw notWork;
      /** @type {SavedAnswer} */
      const answer = { text: box.text, verdict: VERDICTS.includes(box.verdict) ? box.verdict : undefined };
      return { lesson, id, answer };
    });
  });
  const differing = answers.filter(({ lesson, id, answer }) => {
    const here = savedAnswer(lesson, id)?.text;
    return here && here !== answer.text;
  });
  /** @type {SavedSheet[]} */
  const sheets = work.sheets ?? [];
  const isSheet = (/** @type {unknown} */ it) => isRecord(it) && typeof it.activity === "string" && isRecord(it.answers);
  if (!Array.isArray(sheets) || !sheets.every(isSheet)) throw notWork;
  return {
    count: answers.length + sheets.flatMap(filledIn).length,
    /** How many answers in this browser it would replace. */
    replaces: differing.length + allSheets().flatMap((here) => replacedOn(here, sheets)).length,
    load() {
      for (const { lesson, id, answer } of answers) saveAnswer(lesson, id, answer);
      sheets.forEach(saveSheet);
      if (typeof work.name === "string" && work.name) saveName(work.name);
    },
  };
}
