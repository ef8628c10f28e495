//! Reads the number out of a model's reply. It was asked for nothing else, but models add words and markup.

/// How a model says 0 in the language that it is asked in.
const NONE: [&str; 2] = ["none", "null"];
/// With one of these, a sentence may name a number in order to rule it out.
const DENIALS: [&str; 5] = ["no", "not", "neither", "cannot", "unsure"];

/// 0 stands for none. Nothing if the reply has no number, or several.
pub fn choice(reply: &str) -> Option<usize> {
    let reply = reply.rsplit("</think>").next()?.to_lowercase();
    let words = reply.split(|letter: char| letter.is_whitespace() || ":,".contains(letter));
    let words: Vec<_> = words.map(|word| word.trim_matches(|letter| "*_`\"'#.;!()[]{}".contains(letter))).collect();
    let mut numbers = words.iter().filter_map(|word| if NONE.contains(word) { Some(0) } else { word.parse().ok() });
    let number: usize = numbers.next()?;
    let denies = words.iter().any(|word| DENIALS.contains(word) || word.ends_with("n't") || word.ends_with("n’t"));
    (numbers.all(|other| other == number) && (number == 0 || !denies) && !reply.contains("<think>")).then_some(number)
}
