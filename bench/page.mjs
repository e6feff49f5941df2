// Acting in the playground, and timing what follows.

/** Runs in the page. */
export function paste(text) {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
}

export async function choose(page, file) {
  const chooser = page.waitForEvent("filechooser");
  await page.evaluate(() => dispatchEvent(new Event("mark")));
  await page.keyboard.press("ControlOrMeta+o");
  await (await chooser).setFiles(file);
}

/** The `time` and the `longestFrame` from `act` until an element that fits `selector` is painted. */
export async function watch(page, act, selector) {
  await page.evaluate((selector) => {
    const painted = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    window.watched = (async () => {
      // A click or a paste starts the clock at once. A file is chosen outside the page, which `mark` tells of.
      const start = await new Promise((resolve) => {
        for (const type of ["click", "paste", "mark"])
          addEventListener(type, () => resolve(performance.now()), true);
      });
      let [longestFrame, last] = [0, start];
      for (let isThere = false; !isThere; ) {
        await painted();
        isThere = document.querySelector(selector) !== null;
        [longestFrame, last] = [Math.max(longestFrame, performance.now() - last), performance.now()];
        if (last - start > 60_000) throw new Error(`${selector} did not appear`);
      }
      return { time: last - start, longestFrame };
    })();
  }, selector);
  await act();
  return page.evaluate(() => window.watched);
}
