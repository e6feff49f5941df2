/**
 * Reads fields in the order that tape.rs wrote them.
 * @param {string} texts
 * @param {Int32Array} numbers
 */
function reader(texts, numbers) {
  let [position, end] = [0, 0];
  const number = () => numbers[position++] ?? 0;
  const text = () => {
    const length = number();
    if (length < 0) return null;
    end += length;
    return texts.slice(end - length, end);
  };
  /** @type {(string | null)[]} */
  const words = [];
  const word = () => {
    const index = number();
    if (index === words.length) words.push(text());
    return words[index];
  };
  /** @type {<T>(read: () => T) => T[]} */
  const list = (read) => {
    const items = [];
    for (let left = number(); left > 0; left--) items.push(read());
    return items;
  };
  return { number, text, word, list };
}

/**
 * @param {string} texts
 * @param {Int32Array} numbers
 * @param {unknown[]} assumptions
 * @param {object[]} diagnostics
 * @returns {object} an `Analysis`
 */
export function readAnalysis(texts, numbers, assumptions, diagnostics) {
  const { number, text, word, list } = reader(texts, numbers);
  /** @type {(string | null)[]} */
  const ids = [];
  const newId = () => ids[ids.push(text()) - 1];
  const knownId = () => ids[number()];
  const operator = () => ({
    node: text(),
    role: word(),
    name: text(),
    uid: text(),
    id: newId(),
    userId: text(),
    vertex: knownId(),
    certainty: word(),
  });
  const input = () => ({ vertex: knownId(), shipStrategy: word(), pattern: word() });
  const vertex = () => ({
    id: knownId(),
    name: text(),
    parallelism: number(),
    maxParallelism: number() ? number() : null,
    slotSharingGroup: text(),
    inputs: list(input),
  });
  return {
    operators: list(operator),
    vertices: list(vertex),
    assumptions,
    diagnostics: diagnostics.map((diagnostic) => ({ ...diagnostic, nodes: list(text) })),
  };
}

/**
 * @param {string} texts
 * @param {Int32Array} numbers
 * @param {{ findings: object[] }} rest the fields that are not on the tape
 * @returns {object} a `Check`
 */
export function readCheck(texts, numbers, rest) {
  const { number, text, word, list } = reader(texts, numbers);
  const size = () => {
    const digits = text();
    return digits === null ? null : Number(digits);
  };
  const reference = () => ({ node: text(), name: text(), id: text(), stateBytes: size() });
  const operator = () => ({
    node: text(),
    role: word(),
    name: text(),
    id: text(),
    before: number() ? reference() : null,
    pairedBy: word(),
    outcome: word(),
  });
  const move = () => ({ name: text(), before: text(), after: text() });
  return {
    ...rest,
    operators: list(operator),
    findings: rest.findings.map((finding) => ({ ...finding, nodes: list(text), before: list(text) })),
    discarded: list(reference),
    map: { operators: list(move), vertices: list(move) },
  };
}
