// Runs a job of jobs.mjs off the page's thread, and sends each part of its result as soon as it is known.

// A plain import would wait for the module before the listener is added, and a message that came
// meanwhile would be lost.
const loading = import("./jobs.mjs").catch(() => null);

addEventListener("message", async ({ data: { id, job, request } }) => {
  const send = (/** @type {object} */ message) => postMessage({ id, ...message });
  const loaded = await loading;
  if (!loaded) return send({ fault: null });
  try {
    for (const part of loaded.JOBS[job](request)) send({ part });
    send({});
  } catch (/** @type {any} */ { message, code, field }) {
    send({ fault: { message, code, field } });
  }
});
