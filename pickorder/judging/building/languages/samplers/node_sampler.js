// Node loads this before the program. A second thread prints what V8's profiler has seen, since
// the program's own thread may never get round to it.

const { Worker, isMainThread, workerData } = require("worker_threads");
const { pathToFileURL } = require("url");
const fs = require("fs");

const INTERVAL = 4000; // microseconds between samples
const ROUND = 250; // milliseconds between reports
const REAL_STACK = "Error.stackTraceLimit = 40, new Error().stack";
const TO_START = 1000; // milliseconds that the program waits for the profiler, at most

const sources = new Map(); // the lines, by a file's URL
const seen = new Map(); // how often a line was the innermost of the program's own

function linesOf(url) {
  if (!sources.has(url)) sources.set(url, fs.readFileSync(new URL(url), "utf8").split("\n"));
  return sources.get(url);
}

function isOwn(node) {
  const { url } = node.callFrame;
  return url.startsWith("file:") && !url.includes("/node_modules/");
}

// The profiler knows the line only in the innermost function. Further out, a call is found by its
// name, among the lines that real stacks have shown, or else as the only one that it can be.
function lineOfCall(caller, library) {
  const { url, lineNumber } = caller.callFrame;
  const lines = linesOf(url);
  const names = library.map((node) => node.callFrame.functionName).filter(Boolean);
  const hasCall = (line) => names.some((name) => lines[line - 1].includes(name + "("));
  const numbers = lines.map((_, at) => at + 1);
  const candidates = numbers.filter((line) => line > lineNumber && hasCall(line));
  const timesSeen = (line) => seen.get(`${url}:${line}`) ?? 0;
  const [best] = candidates.sort((one, other) => timesSeen(other) - timesSeen(one));
  return candidates.length === 1 || timesSeen(best) ? best : undefined;
}

function noteInnermostLine(realStack) {
  const [, place, line] = /(?:\(|at )((?:file:|\/).*):(\d+):\d+/.exec(realStack) ?? [];
  if (!place) return;
  const key = `${place.startsWith("file:") ? place : pathToFileURL(place)}:${line}`;
  seen.set(key, (seen.get(key) ?? 0) + 1);
}

function stack(library, own, line) {
  const calls = library.map((node) => `    at ${node.callFrame.functionName}\n`).reverse();
  const place = own && line ? `    at ${own.callFrame.url}:${line}\n` : "";
  return `\nStack of calls:\n${calls.join("")}${place}`;
}

function stacksIn(profile) {
  const nodes = new Map(profile.nodes.map((node) => [node.id, node]));
  const stacks = [];
  const waiting = profile.nodes[0].children?.map((id) => [nodes.get(id), null, []]) ?? [];
  for (const [node, caller, above] of waiting) {
    const [own, library] = isOwn(node) ? [node, []] : [caller, [...above, node]];
    if (isOwn(node)) {
      for (const { line, ticks } of node.positionTicks ?? [])
        stacks.push(stack([], own, line).repeat(ticks));
    } else if (own && node.hitCount) {
      stacks.push(stack(library, own, lineOfCall(own, library)).repeat(node.hitCount));
    }
    for (const id of node.children ?? []) waiting.push([nodes.get(id), own, library]);
  }
  return stacks.join("");
}

function sample(ready, output) {
  const session = new (require("inspector").Session)();
  session.connectToMainThread();
  session.post("Profiler.enable");
  session.post("Profiler.setSamplingInterval", { interval: INTERVAL });
  // A profiler forgets the optimised code when its last profile ends, so this one never does.
  session.post("Runtime.evaluate", { expression: "console.profile()" });
  session.post("Profiler.start", () => {
    Atomics.store(ready, 0, 1);
    Atomics.notify(ready, 0);
  });
  setInterval(() => {
    session.post("Runtime.evaluate", { expression: REAL_STACK }, (error, answer) => {
      if (!error) noteInnermostLine(answer.result.value);
    });
  }, ROUND / 12);
  setInterval(() => {
    session.post("Profiler.stop", (error, result) => {
      if (!error) fs.writeSync(output, stacksIn(result.profile));
    });
    session.post("Profiler.start");
  }, ROUND);
}

if (isMainThread) {
  const ready = new Int32Array(new SharedArrayBuffer(4));
  const output = process.env.PICKORDER_TO_STDERR ? 2 : 1;
  const given = { samplerIsReady: ready, output };
  new Worker(__filename, { workerData: given, execArgv: [], env: {} }).unref();
  Atomics.wait(ready, 0, 0, TO_START);
} else if (workerData?.samplerIsReady) {
  sample(workerData.samplerIsReady, workerData.output);
}
