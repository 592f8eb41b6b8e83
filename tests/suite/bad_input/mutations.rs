//! A short, seeded run of what `fuzz/` does at length.

use super::parsers::{PARSERS, assert_printable};
use crate::parameters::Random;

const ROUNDS: usize = 120;
const NUMBERS: [&str; 8] = ["0", "-1", "65536", "2147483647", "-2147483648", "4294967296", "1e300", "0.000001"];
const MARKS: [&str; 14] = ["\"", "\n", "\r", ",", "=", "[", "}", "(", "*", "\\", "..", "é", "\u{1b}[2J", "\0"];

fn mutate(input: &mut Vec<u8>, random: &mut Random) {
    let start = random.below(input.len() + 1);
    let span = start..input.len().min(start + random.below(40));
    let digit = start + input[start..].iter().take_while(|byte| !byte.is_ascii_digit()).count();
    let digits = digit..digit + input[digit..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    let (old, new): (_, Vec<u8>) = match random.below(8) {
        0 => (span, Vec::new()),
        1 => (span.clone(), input[span].repeat(3)),
        2 => (start..start, (*random.pick(&MARKS)).into()),
        3 => (start..input.len().min(start + 1), vec![random.below(256) as u8]),
        4 => (start..input.len(), Vec::new()),
        _ => (digits, (*random.pick(&NUMBERS)).into()),
    };
    input.splice(old, new);
}

#[test]
fn every_parser_reads_its_samples_and_answers_their_mutations() {
    for parser in PARSERS {
        let (samples, mut random, mut refused) = ((parser.samples)(), Random(1), 0);
        assert_eq!((parser.read)(&samples[0]), Ok(()), "{}", parser.name);
        for _ in 0..ROUNDS {
            let mut input = random.pick(&samples).clone();
            (0..=random.below(3)).for_each(|_| mutate(&mut input, &mut random));
            let answer = std::panic::catch_unwind(|| (parser.read)(&input));
            let answer = answer.unwrap_or_else(|_| panic!("{}: {}", parser.name, input.escape_ascii()));
            refused += usize::from(answer.inspect_err(assert_printable).is_err());
        }
        assert!((1..ROUNDS).contains(&refused), "{}: {refused} were refused", parser.name);
    }
}
