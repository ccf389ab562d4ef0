// What the Rust side sends (payload.rs and guide.rs), and the shapes that the scripts share.

interface PuzzleData {
  /** The name of each peg, from the left. */
  names: string[];
  /** The peg of each disk, smallest disk first. */
  start: number[];
  goal: number[];
}

interface FunctionData {
  name: string;
  params: { name: string; role: "disks" | "source" | "inter" | "dest" | null }[];
  source: string;
  /** A letter for each character of `source`: `k`eyword, `l`iteral, `c`omment, or a space. */
  colours?: string;
  /** How many lines of its file stand above it. */
  linesAbove?: number;
}

/** What a program printed. All counts are of bytes in UTF-8. */
interface OutputData {
  length: number;
  /** How much came before the first call. */
  before: number;
  /** All of it, or of a long one the start. */
  head: string;
  /** The end of a long one. */
  tail: string;
}

/** One thing that a call does, as it is sent: a letter for its kind, its line, and the rest. */
type ItemData =
  | [kind: "c", line: number, callee: number]
  | [kind: "w", line: number, name: string, value: string]
  | [kind: "m", line: number, disk: number, from: number, to: number];

type CallItem = { kind: "call"; line: number; callee: Call };
type WatchItem = { kind: "watch"; line: number; name: string; value: string };
type MoveItem = { kind: "move"; line: number; move: Move };
type Item = CallItem | WatchItem | MoveItem;

interface StepperData {
  /** The step to open at, if it is not the first. */
  start?: string;
  title: string;
  summary: string;
  puzzle: PuzzleData | null;
  /** Of every peg that there can be. */
  pegNames: string[];
  illegal: { number: string; reason: string } | null;
  stop: string | null;
  /** The program's file, or the language of a translated solver. */
  codeName?: string;
  /** The language, if the code is a program of the user's. */
  program?: string;
  output?: OutputData;
  /** Whether one of the library's methods ran. */
  isLibrary: boolean;
  functions: FunctionData[];
  /** Each distinct call, after the calls that it makes. */
  calls: [
    fn: number,
    args: string[],
    body: ItemData[],
    line: number,
    returned: 0 | 1,
    result?: string | null,
    printed?: number[],
  ][];
  hidden: string[];
  predict: boolean;
}

interface Call {
  fn: FunctionData;
  args: string[];
  body: Item[];
  line: number;
  returned: boolean;
  result: string | null;
  /** The bytes that it prints just before each item of its body, and after the last. */
  printed: number[];
  /** The bytes that it prints in all, with the calls below it. */
  bytes: number;
  steps: bigint;
  moves: bigint;
  calls: bigint;
  /** The most levels of calls in it, itself included. */
  depth: number;
  sums?: Sums;
  effect?: Map<number, number>;
}

interface Sums {
  /** How many steps and moves of a call come before each item of its body, and before its end. */
  steps: bigint[];
  moves: bigint[];
  /** How many bytes it has printed when it reaches each item, and its end. */
  printed: number[];
  /** The indices of the items that the tree shows: calls and moves. */
  branches: number[];
}

/** One of the times that a call is made. */
interface Visit {
  call: Call;
  /** The step that enters it. */
  start: bigint;
  /** The moves made before it. */
  before: bigint;
}

interface StackFrame extends Visit {
  /** The item of the body that it is at: -1 on entry, and the body's length on return. */
  index: number;
}

interface Move {
  disk: number;
  from: number;
  to: number;
}

/** The run just after one step. */
interface Moment {
  step: bigint;
  moves: bigint;
  kind: Item["kind"] | "return";
  /** From the first call down to the running one, which is `top`. */
  stack: StackFrame[];
  top: StackFrame;
  move: Move | null;
}

/** What every pane draws from. */
interface Scene {
  now: Moment;
  chosen: Visit | null;
  /** In predict mode, nothing that has yet to happen may show. */
  secret: boolean;
}

interface Shell {
  html: string;
  css: string;
  /** A page of its own, where the address and all keys are ours. */
  standalone: boolean;
}

interface GameData {
  title: string;
  rules: string;
  puzzle: PuzzleData;
  /** By source and destination: the rule that forbids that way, if one does. */
  refusals: (string | null)[][];
  target: string;
  fewest: string | null;
  /** The first line of the copied moves. */
  header: string;
  proved: boolean;
  guide: GuideData;
}

/** A move is one character: 48 + 8 × from + to. */
interface GuideData {
  table: string | null;
  rule: { next: number; aside: number }[][];
  route: string;
  exact: boolean;
  /** Past this many moves, a hint does not say how far the goal is. */
  horizon: number;
}
