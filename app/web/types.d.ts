/** What the export tells the page about its program. `live/build.py` writes it. */
export interface Manifest {
  fields: FieldPlan[];
  cells: CellPlan[];
  /** For each line of the program, its cell and its line there, or 0. */
  lines: [number, number][];
}

export interface FieldPlan {
  cell: number;
  line: number;
  context: string;
  kind: "whole" | "decimal" | "switch" | "text" | "letter" | "seed";
  written: string;
  /** Its name in a link. */
  key: string;
}

export interface CellPlan {
  number: number;
  /** The fields that may change its output. */
  reads: number[];
  /** The cells that must have run first, in order. */
  needs: number[];
  /** The cells whose variables it changes or takes away. */
  touches: number[];
  /** Whether its saved output was not known to come from its code. */
  isUnproven: boolean;
  /** Whether it may wait for the reader. */
  asks: boolean;
}

/** All that decides one run of a cell. A null answer is the end of the input. */
export interface Run {
  cell: number;
  edits: (string | null)[];
  seed: bigint;
  answers: (string | null)[];
}

/** To the worker. The runs in `before` are repeated in silence. */
export type Order = { program: string } | { run: Run; before: Run[] } | { answer: string | null };

/** From the worker. */
export interface Message {
  kind: string;
  parts: string[];
  file?: Uint8Array<ArrayBuffer>;
}

export interface Ending {
  kind: "done" | "stopped" | "crashed" | "unanswered";
  reason?: string;
  usedLuck?: boolean;
}

/** The files inside a homework's page, by name. `export/homework.py` lists them. */
export type Parts = Record<string, Blob>;

/** Why a program gave no answer, and whether that shows it to be wrong. */
export type Trouble = [string, boolean];

/** One question to mark. `check/in_page.py` reads it, and gives the result. */
export interface Job {
  question: number;
  files: { name: string; bytes: Uint8Array }[];
  /** Which of the files that answer the question. */
  attempt: number;
  /** The steps that have ended earlier workers. */
  endings: Record<string, Trouble>;
}

export interface Result {
  verdict: "pass" | "fail" | "undecided";
  mistake: string;
  lines: string[];
  charts: { png: string; words: string }[];
  file: string;
  attempts: number;
}
