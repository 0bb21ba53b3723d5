//! One HTML file that holds an event's standings and every game, and needs no server or network.

use std::io::{self, Write};

use serde::Serialize;
use sixfold_referee::event::Results;
use sixfold_referee::standing::Standing;

use crate::assets::{SHARED_MODULES, STYLES};
use crate::games::descriptions;
use crate::standings::StandingsView;
use crate::view::GameView;

const HEAD: &str = r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'">
<title>sixfold</title>
"#;

/// Writes the report of `standing` with the games of `results`, holding one in memory at a time.
pub fn write(standing: &Standing, results: &Results, out: &mut impl Write) -> io::Result<()> {
    write!(out, "{HEAD}<style>\n{}</style>\n", STYLES.map(|(_, text)| text).concat())?;
    writeln!(out, "<body><noscript>This report needs JavaScript.</noscript>")?;

    write!(out, r#"<script type="application/json" id="data">"#)?;
    let standings = inert(&StandingsView::of(standing, results.plan()))?;
    let descriptions = inert(&descriptions())?;
    write!(out, r#"{{"descriptions":{descriptions},"standings":{standings},"games":["#)?;
    for (index, entry) in results.entries().map_err(io::Error::other)?.enumerate() {
        let entry = entry.map_err(io::Error::other)?;
        let game = GameView::finished(results.plan().game, &entry)
            .ok_or_else(|| io::Error::other(format!("the journal's {} is illegal", entry.bout)))?;
        write!(out, "{}\n{}", if index == 0 { "" } else { "," }, inert(&game)?)?;
    }
    writeln!(out, "]}}</script>")?;

    // The modules are joined into one, so they no longer import one another.
    writeln!(out, r#"<script type="module">"#)?;
    let modules = SHARED_MODULES.map(|(_, text)| text).into_iter();
    let lines = modules.chain([include_str!("../page/report.js")]).flat_map(str::lines);
    lines
        .filter(|line| !line.starts_with("import "))
        .try_for_each(|line| writeln!(out, "{line}"))?;
    writeln!(out, "</script>")
}

/// JSON in which no name can end the script element or open a comment.
fn inert(value: &impl Serialize) -> io::Result<String> {
    Ok(serde_json::to_string(value)?.replace('<', "\\u003c"))
}
