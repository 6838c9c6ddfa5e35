// Node loads this before the program. A second thread prints what V8's profiler has seen, since
// the program's own thread may never get round to it.

const { Worker, isMainThread, workerData } = require("worker_threads");
const fs = require("fs");

const INTERVAL = 4000; // microseconds between samples
const ROUND = 250; // milliseconds between reports
const ROLE = "sampler";

const sources = new Map();

function linesOf(url) {
  if (!sources.has(url)) sources.set(url, fs.readFileSync(new URL(url), "utf8").split("\n"));
  return sources.get(url);
}

function isOwn(node) {
  const { url } = node.callFrame;
  return url.startsWith("file:") && !url.includes("/node_modules/");
}

// V8 knows the line only in the innermost function. Further out, a call is found by its name.
function lineOfCall(caller, library) {
  const lines = linesOf(caller.callFrame.url);
  const names = library.map((node) => node.callFrame.functionName).filter(Boolean);
  const hasCall = (line) => names.some((name) => lines[line - 1]?.includes(name + "("));
  const seen = [...(caller.positionTicks ?? [])].sort((one, other) => other.ticks - one.ticks);
  const start = caller.callFrame.lineNumber + 1;
  const rest = Array.from(lines.slice(start - 1), (_, at) => start + at);
  return seen.map(({ line }) => line).find(hasCall) ?? rest.find(hasCall);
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

function sample() {
  const session = new (require("inspector").Session)();
  session.connectToMainThread();
  session.post("Profiler.enable");
  session.post("Profiler.setSamplingInterval", { interval: INTERVAL });
  session.post("Profiler.start");
  setInterval(() => {
    session.post("Profiler.stop", (error, result) => {
      if (!error) fs.writeSync(1, stacksIn(result.profile));
    });
    session.post("Profiler.start");
  }, ROUND);
}

if (isMainThread) new Worker(__filename, { workerData: ROLE, execArgv: [], env: {} }).unref();
else if (workerData === ROLE) sample();
