/**
 * Reads the fields in the order that tape.rs wrote them.
 * @param {string} texts
 * @param {Int32Array} numbers
 * @param {unknown[]} assumptions
 * @param {unknown[]} diagnostics
 * @returns {object} an `Analysis`
 */
export function readAnalysis(texts, numbers, assumptions, diagnostics) {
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
