// Right, and too slow: it counts, for every student, how many others are better.
const lines = require("fs").readFileSync(0, "utf8").trim().split("\n").slice(1);
let students = lines.map((line) => line.split(" ").map(Number));
const winners = [];
for (let subject = 1; subject <= 4; subject++) {
  const keys = students.map((student) => student[subject] * 1e6 - student[0]);
  const better = keys.map((key) => {
    let count = 0;
    for (const other of keys) if (other > key) count++;
    return count;
  });
  winners.push(students.splice(better.indexOf(0), 1)[0][0]);
}
console.log(winners.join(" "));
