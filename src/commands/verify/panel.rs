//! One game as it is shown: the board, with the turns and their times beside it.

use sixfold_referee::contest::{Ending, Played, Thought};
use sixfold_rules::Colour;
use sixfold_viewer::Grid;
use sixfold_viewer::terminal::{Style, draw};

use super::milliseconds;

pub struct Panel<'a, G> {
    pub number: u64,
    /// Dark's name, then light's.
    pub names: &'a [String; 2],
    pub game: &'a G,
    /// One for each turn after the opening.
    pub thoughts: &'a [Thought],
}

impl<'a, G: Grid> Panel<'a, G> {
    pub fn of(number: u64, played: &'a Played<G>) -> Self {
        Panel { number, names: &played.names, game: &played.game, thoughts: &played.thoughts }
    }

    /// A game that has no ending yet keeps to the board's height, and shows its latest turns.
    pub fn draw(&self, style: Style, ending: Option<&Ending>) -> String {
        let picture = draw(self.game, style);
        let board: Vec<&str> = picture.lines().collect();
        let mut table = self.table();
        if ending.is_none() {
            table.drain(1..=table.len().saturating_sub(board.len()));
        }

        let [dark, light] = Colour::BOTH.map(|colour| {
            format!(
                "{} {} is {colour}",
                style.stone(G::DESCRIPTION.shape, colour),
                self.names[colour.index()]
            )
        });
        let mut text = format!("Game {} of 2:  {dark},  {light}\n", self.number);
        let board_width = board.iter().map(|line| width(line)).max().unwrap_or(0);
        for row in 0..board.len().max(table.len()) {
            let left = board.get(row).copied().unwrap_or_default();
            let gap = " ".repeat(board_width - width(left));
            let right = table.get(row).map_or("", String::as_str);
            text += format!("{left}{gap} {right}").trim_end();
            text += "\n";
        }
        text + &ending.map_or(String::new(), |ending| self.outcome(ending) + "\n")
    }

    /// A heading, then a row for each turn of dark with light's answer.
    fn table(&self) -> Vec<String> {
        let turns: Vec<String> = self.game.turns().iter().map(ToString::to_string).collect();
        let wide = turns.iter().map(String::len).max().unwrap_or(0).max("light".len());
        let cell = |turn: &str, time: &str| format!("{turn:wide$} {time:>5}");
        let opening = turns.len() - self.thoughts.len();
        let times = self.thoughts.iter().map(|it| format!("{:.1}", milliseconds(it.time)));
        let times = std::iter::repeat_n("given".to_owned(), opening).chain(times);
        let cells: Vec<String> = turns.iter().zip(times).map(|(a, b)| cell(a, &b)).collect();

        let heading = format!("     {}  {}", cell("dark", "ms"), cell("light", "ms"));
        let rows =
            (1..).zip(cells.chunks(2)).map(|(row, it)| format!("{row:3}  {}", it.join("  ")));
        [heading].into_iter().chain(rows).collect()
    }

    fn outcome(&self, ending: &Ending) -> String {
        let name = |colour: Colour| &self.names[colour.index()];
        let own_turns = |colour: Colour| {
            let opening = self.game.turns().len() - self.thoughts.len();
            (opening..self.game.turns().len()).filter(|turn| turn % 2 == colour.index()).count()
        };
        match ending {
            Ending::Win { winner } => {
                format!("{} wins in {} turns.", name(*winner), own_turns(*winner))
            }
            Ending::Draw => "The game is drawn.".into(),
            Ending::Forfeit { winner, reason } => {
                format!("{} forfeits: {reason}.", name(winner.other()))
            }
        }
    }
}

/// The columns that a line takes on a terminal, whose colour codes take none.
fn width(line: &str) -> usize {
    let mut parts = line.split('\x1b');
    let before_any_code = parts.next().unwrap_or_default();
    let after_codes = parts.filter_map(|part| Some(part.split_once('m')?.1));
    after_codes.chain([before_any_code]).map(|text| text.chars().count()).sum()
}
