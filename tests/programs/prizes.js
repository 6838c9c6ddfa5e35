// Right for prizes.
const lines = require("fs").readFileSync("/dev/stdin", "utf8").trim().split("\n");
const students = lines.slice(1).map((line) => line.split(" ").map(Number));
students.sort((a, b) => a[0] - b[0]);
const winners = [1, 2, 3, 4].map((subject) => {
  let best = 0;
  students.forEach((student, at) => {
    if (student[subject] > students[best][subject]) best = at;
  });
  return students.splice(best, 1)[0][0];
});
console.log(...winners);
