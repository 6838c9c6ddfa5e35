// On Windows, a program finds its input where and as a judge's Linux has it.
const fs = require("fs");
const os = require("os");

const STDIN = /^\/dev\/stdin$/;

for (const name of ["readFileSync", "readFile"]) {
  const usual = fs[name];
  fs[name] = (file, ...rest) => usual(STDIN.test(file) ? 0 : file, ...rest);
}
const { openSync, createReadStream } = fs;
fs.openSync = (file, ...rest) => (STDIN.test(file) ? 0 : openSync(file, ...rest));
fs.createReadStream = (file, ...rest) =>
  STDIN.test(file) ? process.stdin : createReadStream(file, ...rest);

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
