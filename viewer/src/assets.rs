//! The page's files, built into the binary.

macro_rules! files {
    ($($name:literal),* $(,)?) => {
        [$(($name, include_str!(concat!("../page/", $name)))),*]
    };
}

pub(crate) const STYLES: [(&str, &str); 4] =
    files!["page.css", "board.css", "game-list.css", "event.css"];

/// The modules that need no server. Each comes after those that it imports.
pub(crate) const SHARED_MODULES: [(&str, &str); 10] = files![
    "dom.js",
    "game.js",
    "layout.js",
    "board.js",
    "graph.js",
    "players.js",
    "stepper.js",
    "replay.js",
    "game-list.js",
    "standings.js",
];

const SERVED_ONLY: [(&str, &str); 25] = files![
    "index.html",
    "icon.svg",
    "study.css",
    "main.js",
    "api.js",
    "candidates.js",
    "collection.js",
    "editor.js",
    "engine.js",
    "explorer.js",
    "live.js",
    "new-game.js",
    "notes.js",
    "opener.js",
    "overlays.js",
    "play.js",
    "review.js",
    "rules.js",
    "set-up.js",
    "shelf.js",
    "shelf-view.js",
    "storage.js",
    "study.js",
    "tree.js",
    "tree-view.js",
];

/// A file's media type and text.
pub(crate) fn find(name: &str) -> Option<(&'static str, &'static str)> {
    let mut files = STYLES.into_iter().chain(SHARED_MODULES).chain(SERVED_ONLY);
    let (_, text) = files.find(|&(file, _)| file == name)?;
    let media_type = match name.rsplit('.').next()? {
        "html" => "text/html",
        "css" => "text/css",
        "svg" => "image/svg+xml",
        _ => "text/javascript",
    };
    Some((media_type, text))
}
