// Starts the worker that runs Python, and calls it.

/** `onprogress` hears what share of the download has come. */
export function startWorker(onprogress) {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  let queue = Promise.resolve();
  return {
    call: (...message) =>
      new Promise((resolve, reject) => {
        worker.onerror = ({ message }) => reject(new Error(message));
        worker.onmessage = ({ data }) => {
          if ("progress" in data) onprogress(data);
          else if ("error" in data) reject(new Error(data.error));
          else resolve(data.result);
        };
        worker.postMessage(message);
      }),
    /** One piece of work at a time, so that each starts from the game as the last one left it. */
    inTurn: (work) => (queue = queue.then(work, work)),
    stop: () => worker.terminate(),
  };
}
