// The front page's game of zoo, with a house rule to edit. It runs on the static site that conf.py
// builds. Until that has loaded, or if it can't, the page keeps its picture.

const demo = document.getElementById("demo");
const site = new URL("../demo/", import.meta.url);

let python; // the worker, once it has loaded
let calls = 0; // that it has not answered yet

function make(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}

async function load(settings) {
  const { startWorker } = await import(`${site}calls.js`);
  await import(`${site}table/boardkit-table.js`);
  const worker = startWorker(({ progress }) => say(`Loading Python: ${Math.min(100, Math.round(100 * progress))}%`));
  try {
    await worker.call("start", settings);
  } catch (error) {
    worker.stop();
    throw new Error(`Python could not be loaded here (${error.message}). Install boardkit to play.`);
  }
  return worker;
}

async function call(...message) {
  const asked = python;
  calls += 1;
  try {
    return await asked.call(...message);
  } finally {
    if (asked === python) calls -= 1;
  }
}

async function run() {
  if (calls) {
    // The last rule may never return.
    python.stop();
    [python, calls] = [undefined, 0];
  }
  button.disabled = true;
  const settings = await (await fetch(`${site}site.json`)).json();
  python ??= await load(settings);
  button.disabled = false;
  say("Starting…");
  const problem = await call("rewrite", editor.value);
  if (problem) throw new Error(problem);
  showTable(await call("new_game", JSON.stringify(settings.seats)));
  button.textContent = "Start again with this rule";
  say("You are playing a bot. Edit the rule, and start again.");
}

function showTable(stored) {
  const table = make("boardkit-table", { lang: "en" });
  const { inTurn } = python;
  const carry = async (request) => {
    if (!table.isConnected) return { refusal: null };
    const reply = JSON.parse(await call("answer", stored, JSON.stringify(request)).catch(failLoudly));
    stored = reply.stored;
    return reply.answer;
  };
  table.addEventListener("request", (event) => event.respondWith(inTurn(() => carry(event.detail))));
  demo.querySelector("img, boardkit-table").replaceWith(table);
}

function say(text, isProblem = false) {
  status.textContent = text;
  status.classList.toggle("problem", isProblem);
}

function fail(error) {
  button.disabled = false;
  say(error.message.trim().split("\n").at(-1), true); // of a traceback, only the cause
}

function failLoudly(error) {
  fail(error);
  throw error;
}

const listing = demo.querySelector(".highlight-python");
const source = listing.textContent.trim();
const editor = make("textarea", { value: source, rows: source.split("\n").length + 1, spellcheck: false, ariaLabel: "The house rule" });
const button = make("button", { textContent: "Play with this rule", onclick: () => run().catch(fail) });
const status = make("span", { role: "status", textContent: "It downloads about 14 MB, and runs in your browser." });
const controls = make("p", { className: "controls" });
controls.append(button, status);
listing.replaceWith(editor, controls);
