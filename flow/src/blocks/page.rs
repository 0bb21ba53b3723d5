//! A page with the table of blocks, and the placed chip in their colours.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::{Block, Owners};
use crate::routing::Sites;
use crate::{Report, Usage};

pub const PAGE: &str = "report.html";
/// What a build's `report.html` is known by.
pub const PAGE_TITLE: &str = "<title>The design on the chip</title>";

/// A smaller block has its parent's colour, since few colours can be told apart.
const COLOURED_SHARE: f64 = 0.05;
/// Hues this far apart never come round to one another.
const GOLDEN_ANGLE: usize = 137;

const HEAD: &str = "<!doctype html>
<html lang=\"en\">
<meta charset=\"utf-8\">
<style>
body { font: 15px system-ui, sans-serif; margin: 2em }
main { display: flex; flex-wrap: wrap; gap: 2em; align-items: start }
svg { max-height: 85vh; width: 24em; background: #eee }
td, th { padding: 0 .6em; text-align: right }
td:nth-child(2), th:nth-child(2) { text-align: left }
</style>
";

pub fn page(report: &Report, owners: &Owners, sites: &Sites) -> String {
    let is_coloured = |block: &&Block| {
        !block.name.contains('.') || block.usage.share_of(&report.usage) >= COLOURED_SHARE
    };
    let coloured =
        Vec::from_iter(report.blocks.iter().filter(is_coloured).map(|it| it.name.as_str()));
    let mut rows = String::new();
    for Block { name, usage: Usage { luts, flip_flops, brams } } in &report.blocks {
        let colour = colour(innermost(&coloured, name));
        let _ = writeln!(
            rows,
            "<tr><td style=\"background: {colour}\"><td>{name}<td>{luts}<td>{flip_flops}<td>{brams}"
        );
    }
    format!(
        "{HEAD}{PAGE_TITLE}\n<h1>The design on the chip</h1>\n<p>{}. Fmax is {:.1} MHz in the timing model, for a clock of {} MHz.\n<main>\n{}<table>\n\
         <tr><th><th>Block<th>LUTs, by Yosys<th>Flip-flops<th>Block RAMs\n{rows}</table>\n</main>\n",
        report.usage,
        report.fmax_mhz,
        report.clock_mhz,
        picture(&coloured, owners, sites)
    )
}

/// Each tile has the colour of the block with the most cells in it.
fn picture(coloured: &[&str], owners: &Owners, sites: &Sites) -> String {
    let mut tiles = BTreeMap::<(i32, i32), BTreeMap<Option<usize>, u32>>::new();
    for (name, &(x, y, _)) in sites {
        // nextpnr splits some cells, and puts an ending on the name of each part.
        let mut stems = name.rmatch_indices(['/', '$']).map(|(end, _)| &name[..end]);
        let owner = owners.0.get(name.as_str()).or_else(|| stems.find_map(|it| owners.0.get(it)));
        if let Some((_, path)) = owner {
            *tiles
                .entry((x, y))
                .or_default()
                .entry(innermost(coloured, &path.join(".")))
                .or_default() += 1;
        }
    }
    let (width, height) =
        tiles.keys().fold((0, 0), |most, &(x, y)| (most.0.max(x + 2), most.1.max(y + 2)));
    let mut outlines = BTreeMap::<Option<usize>, String>::new();
    for ((x, y), cells) in tiles {
        let most = cells.into_iter().max_by_key(|&(_, count)| count).and_then(|(block, _)| block);
        let _ = write!(outlines.entry(most).or_default(), "M{x} {y}h2v1h-2z");
    }
    let mut svg =
        format!("<svg viewBox=\"0 0 {width} {height}\" shape-rendering=\"crispEdges\">\n");
    for (block, outline) in outlines {
        let (name, colour) = (block.map_or("the top", |block| coloured[block]), colour(block));
        let _ =
            writeln!(svg, "<path fill=\"{colour}\" d=\"{outline}\"><title>{name}</title></path>");
    }
    svg + "</svg>\n"
}

/// The place in `blocks` of the smallest that holds the one of this `name`.
fn innermost(blocks: &[&str], name: &str) -> Option<usize> {
    let holds = |block: &&str| {
        name.strip_prefix(block).is_some_and(|it| it.is_empty() || it.starts_with('.'))
    };
    blocks.iter().rposition(holds)
}

fn colour(block: Option<usize>) -> String {
    let hsl =
        |number| format!("hsl({} 70% {}%)", number * GOLDEN_ANGLE % 360, [45, 68, 30][number % 3]);
    block.map_or("grey".into(), hsl)
}
