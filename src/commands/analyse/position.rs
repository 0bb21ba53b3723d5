//! The best few turns of one position.

use std::io::{self, Write};

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use sixfold_rules::record::Record;
use sixfold_viewer::terminal::{Style, draw};
use sixfold_viewer::{Candidates, Finding, deepen};

use super::words;

/// The record after so many of its turns, and then after some others.
pub fn choose<G: Candidates>(
    record: &Record<G>,
    after: Option<usize>,
    then: &[String],
) -> Result<Record<G>> {
    let turns: Vec<_> = record.turns().map(|(_, turn)| turn.to_string()).collect();
    let after = after.unwrap_or(turns.len());
    ensure!(after <= turns.len(), "the game has no turn {after}; its last is turn {}", turns.len());
    let mut start = record.game.clone();
    while start.take_back().is_some() {}
    let mut chosen = Record::new(start);
    let tried =
        then.iter().flat_map(|words| words.split([' ', ','])).filter(|word| !word.is_empty());
    for word in turns[..after].iter().map(String::as_str).chain(tried) {
        // A stone that follows a half turn completes it.
        let first = chosen.half_turn.take().map(|first| first.to_string()).unwrap_or_default();
        let mut play = || anyhow::Ok(chosen.play(format!("{first}{word}").parse()?)?);
        play().with_context(|| format!("cannot play {word:?}"))?;
    }
    Ok(chosen)
}

pub fn to_json<G: Candidates>(record: &Record<G>, budget: u32, count: usize) -> Value {
    json!({
        "moves": record.to_moves(),
        "to_move": record.game.outcome().is_none().then(|| record.game.to_move()),
        "scans": budget,
        "candidates": G::candidates(record, budget, count, &mut || false),
    })
}

/// Prints the board, the best line of each search as it ends, and the candidates of the last.
pub fn print<G: Candidates>(record: &Record<G>, budget: u32, count: usize) -> Result<()> {
    let mut out = io::stdout().lock();
    let shown = match record.half_turn {
        Some(_) => record.game.set_up(&record.snapshot())?,
        None => record.game.clone(),
    };
    writeln!(out, "{}", draw(&shown, Style::of(&out)))?;
    if record.game.outcome().is_some() {
        return Ok(writeln!(out, "The game is over: {}.", record.verdict())?);
    }
    let laid = record.half_turn.map(|first| format!(", and has laid {first}")).unwrap_or_default();
    let side = record.game.to_move();
    writeln!(out, "{side} is to move{laid}. Values are for dark, from -1 to +1.\n")?;
    writeln!(out, "    scans  value  line")?;
    let mut candidates = Vec::new();
    for (scans, found) in deepen(record, budget, count, || false) {
        candidates = found;
        candidates.iter().take(1).try_for_each(|best| writeln!(out, "{scans:9}  {}", row(best)))?;
    }
    writeln!(out, "\ncandidate  value  line")?;
    for (rank, candidate) in (1..).zip(&candidates) {
        writeln!(out, "{rank:9}  {}", row(candidate))?;
    }
    Ok(())
}

fn row<T: ToString>(Finding { value, proof, line, .. }: &Finding<T>) -> String {
    let proof = proof.map(|proof| format!("  ({})", words::proof(proof))).unwrap_or_default();
    format!("{}  {}{proof}", words::value(*value), words::line(line))
}
