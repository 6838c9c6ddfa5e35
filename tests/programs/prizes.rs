// Right for prizes.
use std::io::Read;

fn main() {
    let mut text = String::new();
    std::io::stdin().read_to_string(&mut text).unwrap();
    let numbers: Vec<u32> = text.split_whitespace().map(|w| w.parse().unwrap()).collect();
    let mut students: Vec<&[u32]> = numbers[1..].chunks(5).collect();
    students.sort();
    let mut winners = vec![];
    for subject in 1..5 {
        let mut best = 0;
        for at in 0..students.len() {
            if students[at][subject] > students[best][subject] {
                best = at;
            }
        }
        winners.push(students.remove(best)[0].to_string());
    }
    println!("{}", winners.join(" "));
}
