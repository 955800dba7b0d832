// Shows <boardkit-table> in a notebook, and carries its requests to the kernel.

/** Gives a file an address of its own, after doing so for each of the others that it names. */
function addressOf(name, files, made = new Map()) {
  if (!made.has(name)) {
    const text = files[name].replace(/"\.\/([\w-]+\.(?:js|css))"/g, (_, other) => JSON.stringify(addressOf(other, files, made)));
    const type = name.endsWith(".css") ? "text/css" : "text/javascript";
    made.set(name, URL.createObjectURL(new Blob([text], { type })));
  }
  return made.get(name);
}

async function render({ model, el }) {
  await import((globalThis.boardkitTableAddress ??= addressOf("boardkit-table.js", model.get("_files"))));
  const table = document.createElement("boardkit-table");
  if (model.get("_lang")) table.lang = model.get("_lang");
  // It scrolls in a box of its own, since its bar can't stick to the edge of a notebook.
  table.style.cssText = "--boardkit-height: 78svh; max-height: 78svh; overflow-y: auto; border-radius: 12px";

  const waiting = new Map();
  table.addEventListener("request", (event) => {
    const id = Math.random(); // every view of a widget hears all its answers
    event.respondWith(new Promise((resolve) => waiting.set(id, resolve)));
    model.send({ id, request: event.detail });
  });
  const hear = ({ id, answer }) => {
    if (waiting.has(id)) waiting.get(id)(answer);
    else if (answer.update && table.update) table.update = answer.update;
    waiting.delete(id);
  };
  model.on("msg:custom", hear);
  el.append(table);
  return () => model.off("msg:custom", hear);
}

export default { render };
