//! The page's files, embedded as they are.

use super::http::{Response, Status};

macro_rules! embedded {
    ($($name:literal,)*) => { &[$(($name, include_str!(concat!("page/", $name)))),*] };
}

/// Each file's path below `page/`, and its text.
const FILES: &[(&str, &str)] = embedded![
    "analysis.js",
    "api.js",
    "dom.js",
    "game.js",
    "icon.svg",
    "index.html",
    "input/field.js",
    "input/pointer.js",
    "input/typing.js",
    "lang/de.js",
    "lang/en.js",
    "main.js",
    "notation.js",
    "opponent.js",
    "state.js",
    "storage.js",
    "style/board.css",
    "style/page.css",
    "style/panels.css",
    "translate.js",
    "views/board.js",
    "views/controls.js",
    "views/graph.js",
    "views/move-list.js",
    "views/players.js",
    "views/rated-moves.js",
    "views/records.js",
    "views/setup.js",
    "views/status.js",
    "wording.js",
];

pub fn get(path: &str) -> Response {
    let wanted = if path == "/" { Some("index.html") } else { path.strip_prefix('/') };
    match FILES.iter().find(|(name, _)| Some(*name) == wanted) {
        Some(&(name, text)) => Response::ok(media_type(name), text),
        None => Response::error(Status::NOT_FOUND, "no such page; the board is at /"),
    }
}

fn media_type(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("html") => "text/html",
        Some("css") => "text/css",
        Some("js") => "text/javascript",
        Some("svg") => "image/svg+xml",
        _ => "text/plain",
    }
}
