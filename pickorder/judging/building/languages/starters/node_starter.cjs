// On Windows, a program finds its input where and as a judge's Linux has it.
const fs = require("fs");
const os = require("os");

const STREAMS = new Map([
  ["/dev/stdin", 0],
  ["/dev/stdout", 1],
]);

for (const name of ["readFileSync", "readFile", "writeFileSync", "appendFileSync"]) {
  const usual = fs[name];
  fs[name] = (file, ...rest) => usual(STREAMS.get(file) ?? file, ...rest);
}
const { openSync, existsSync, createReadStream } = fs;
fs.openSync = (file, ...rest) => STREAMS.get(file) ?? openSync(file, ...rest);
fs.existsSync = (file) => STREAMS.has(file) || existsSync(file);
fs.createReadStream = (file, ...rest) =>
  file === "/dev/stdin" ? process.stdin : createReadStream(file, ...rest);

// Many programs open a file of their own unless they are on Linux. Node itself needs the truth.
os.platform = () => "linux";
Object.defineProperty(os, "EOL", { value: "\n" });
const { platform } = process;
Object.defineProperty(process, "platform", {
  get() {
    const caller = new Error().stack.split("\n")[2] || "node:";
    return caller.includes("node:") ? platform : "linux";
  },
});
