//! A tournament as text and as CSV.

use std::fmt;
use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::{League, Match, Row, Stages};

impl fmt::Display for Stages {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(ratings) = &self.ratings {
            return write!(f, "{ratings}");
        }
        let list = |f: &mut fmt::Formatter<'_>, matches: Vec<&Match>| {
            matches.iter().try_for_each(|played| writeln!(f, "{played}"))?;
            if matches.is_empty() { Ok(()) } else { writeln!(f) }
        };
        list(f, self.verification.iter().collect())?;
        self.leagues.iter().try_for_each(|league| writeln!(f, "{league}"))?;
        list(f, self.bracket().collect())?;
        write!(f, "{}", self.verdict().as_deref().unwrap_or("Nobody has won yet."))
    }
}

/// The table with its cross-table; the alternate form, `{:#}`, leaves the cross-table out.
impl fmt::Display for League {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let opponents = if f.alternate() { 0 } else { self.rows.len() };
        let titles = ["", &self.name, "played", "matches", "games"].into_iter();
        let titles = titles.chain(self.counts_turns.then_some("turns")).map(str::to_owned);
        let numbers = (1..=opponents).map(|number| number.to_string());
        let mut lines: Vec<Vec<String>> =
            vec![titles.chain(numbers).chain(["tie-break".to_owned()]).collect()];
        for (row, against) in self.rows.iter().zip(self.cross_table()) {
            let score = |[won, lost]: [u32; 2]| format!("{won}-{lost}");
            let against = against[..opponents].iter().map(|games| games.map_or(".".into(), score));
            let cells = row.cells().into_iter().chain(self.counts_turns.then(|| row.turns_text()));
            lines.push(cells.chain(against).chain([row.tie_break_cell()]).collect());
        }
        write_table(f, &lines)
    }
}

/// Lines of cells, in columns. The second column and the last are text, and the others figures.
pub(super) fn write_table(f: &mut fmt::Formatter<'_>, lines: &[Vec<String>]) -> fmt::Result {
    let columns = lines[0].len();
    let width = |column: usize| lines.iter().map(|line| line[column].width()).max();
    let widths: Vec<usize> = (0..columns).filter_map(width).collect();
    for line in lines {
        let padded = line.iter().zip(&widths).enumerate().map(|(column, (cell, width))| {
            let gap = " ".repeat(width - cell.width());
            let is_text = column == 1 || column == columns - 1;
            if is_text { format!("{cell}{gap}") } else { format!("{gap}{cell}") }
        });
        writeln!(f, "{}", padded.collect::<Vec<_>>().join("  ").trim_end())?;
    }
    Ok(())
}

impl Row {
    /// Its place, name, matches played, matches won and games won.
    pub fn cells(&self) -> Vec<String> {
        let counts = [self.matches_played, self.matches_won, self.games_won];
        let counts = counts.map(|count| count.to_string());
        [self.place.to_string(), self.name.clone()].into_iter().chain(counts).collect()
    }

    /// The rule that placed it, if it was level on matches.
    pub fn tie_break_cell(&self) -> String {
        self.tie_break.map(|rule| rule.to_string()).unwrap_or_default()
    }
}

impl Stages {
    /// The leagues' tables. A row ends with the games that it won against each row of its league;
    /// a score such as 1-1 would be taken for a date by a spreadsheet.
    pub fn write_leagues_csv(&self, out: impl Write) -> io::Result<()> {
        let widest = self.leagues.iter().map(|league| league.rows.len()).max().unwrap_or(0);
        let titles = "league,place,name,matches_played,matches_won,games_won,won_by_forfeit,turns,\
            tie_break";
        let against = (1..=widest).map(|number| format!("won_against_{number}"));
        let mut lines = vec![titles.split(',').map(str::to_owned).chain(against).collect()];
        for league in &self.leagues {
            for (row, against) in league.rows.iter().zip(league.cross_table()) {
                let won =
                    |column: usize| Some(against.get(column).copied().flatten()?[0].to_string());
                let against = (0..widest).map(|column| won(column).unwrap_or_default()).collect();
                let tie_break = vec![
                    row.won_by_forfeit.to_string(),
                    row.turns.to_string(),
                    row.tie_break_cell(),
                ];
                lines.push([vec![league.name.clone()], row.cells(), tie_break, against].concat());
            }
        }
        write_csv(out, lines)
    }

    /// Every match, the bracket's included.
    pub fn write_matches_csv(&self, out: impl Write) -> io::Result<()> {
        let titles = "match,first,second,first_won,second_won,first_turns,second_turns,verdict";
        let line = |played: &Match| {
            let counts = played.wins.iter().chain(&played.turns).map(u32::to_string).collect();
            let names = played.names.to_vec();
            [vec![played.bout.to_string()], names, counts, vec![played.verdict()]].concat()
        };
        let titles = titles.split(',').map(str::to_owned).collect();
        write_csv(out, [titles].into_iter().chain(self.matches().map(line)).collect())
    }
}

pub(super) fn write_csv(out: impl Write, lines: Vec<Vec<String>>) -> io::Result<()> {
    // A spreadsheet runs a cell that starts like a formula, even in quotes.
    let inert = |cell: String| {
        let is_negative = cell.starts_with('-') && cell.parse::<i64>().is_ok();
        let is_formula = cell.trim_start().starts_with(['=', '+', '-', '@']) && !is_negative;
        if is_formula { format!("'{cell}") } else { cell }
    };
    // Quoting all text keeps a name whole where the spreadsheet also splits at semicolons.
    let mut csv =
        csv::WriterBuilder::new().quote_style(csv::QuoteStyle::NonNumeric).from_writer(out);
    lines.into_iter().try_for_each(|line| csv.write_record(line.into_iter().map(inert)))?;
    csv.flush()
}
