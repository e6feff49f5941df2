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
  /** @type {<T>(read: () => T) => T[]} */
  const list = (read) => {
    const items = [];
    for (let left = number(); left > 0; left--) items.push(read());
    return items;
  };
  return { number, text, list };
}

/**
 * @param {string} texts
 * @param {Int32Array} numbers
 * @param {unknown[]} assumptions
 * @param {unknown[]} diagnostics
 * @returns {object} an `Analysis`
 */
export function readAnalysis(texts, numbers, assumptions, diagnostics) {
  const { number, text, list } = reader(texts, numbers);
  const operator = () => ({
    node: text(),
    role: text(),
    name: text(),
    uid: text(),
    id: text(),
    userId: text(),
    vertex: text(),
    certainty: text(),
  });
  const input = () => ({ vertex: text(), shipStrategy: text(), pattern: text() });
  const vertex = () => ({
    id: text(),
    name: text(),
    parallelism: number(),
    maxParallelism: number() ? number() : null,
    slotSharingGroup: text(),
    inputs: list(input),
  });
  return { operators: list(operator), vertices: list(vertex), assumptions, diagnostics };
}

/**
 * @param {string} texts
 * @param {Int32Array} numbers
 * @param {{ findings: object[] }} rest the fields that are not on the tape
 * @returns {object} a `Check`
 */
export function readCheck(texts, numbers, rest) {
  const { number, text, list } = reader(texts, numbers);
  const size = () => {
    const digits = text();
    return digits === null ? null : Number(digits);
  };
  const reference = () => ({ node: text(), name: text(), id: text(), stateBytes: size() });
  const operator = () => ({
    node: text(),
    role: text(),
    name: text(),
    id: text(),
    before: number() ? reference() : null,
    pairedBy: text(),
    outcome: text(),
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
