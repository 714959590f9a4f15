// How a reader's edits are stored. Later releases must still open them: see docs/code.rst.

export interface Edit {
  code: string;
  /** The suggestion that is on in this cell, and the code as it was before that. */
  suggestion?: { name: string; before: string };
}

export function isEdit(value: unknown): value is Edit {
  const { code, suggestion = { name: "", before: "" } } = Object(value);
  return [code, suggestion?.name, suggestion?.before].every((text) => typeof text === "string");
}

/** Each edit's key starts with this. */
export const editsOf = (lesson: string) => `edit:${lesson}:`;

/** The key of a tab's steps to undo. */
export const stepsOf = (lesson: string) => `steps:${lesson}`;
