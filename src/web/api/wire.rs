//! The JSON between the page and the engine. Moves and points are in grid notation.
//!
//! With the feature `typescript`, the test at the end writes these shapes as `page/wire.d.ts`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::Verdict;

macro_rules! shapes {
    ($($item:item)*) => {$(
        #[derive(Serialize)]
        #[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
        #[serde(rename_all = "camelCase", deny_unknown_fields)]
        $item
    )*};
}

shapes! {
    /// One line of play: all that the engine needs to know, as it keeps no games.
    #[derive(Deserialize)]
    pub struct Game {
        pub rules: String,
        /// A position text, unless the game begins on the empty board.
        pub start: Option<String>,
        pub moves: Vec<String>,
    }

    /// A game with all that is written down about it.
    #[derive(Deserialize)]
    pub struct Tree {
        pub rules: String,
        pub start: Option<String>,
        pub tags: Vec<(String, String)>,
        /// A list stays flat however long or deep the game is.
        pub plies: Vec<Ply>,
    }

    /// A move, or the root as the first entry. Of siblings, the first continues the line.
    #[derive(Default, Deserialize)]
    #[serde(default)]
    #[cfg_attr(feature = "typescript", ts(optional_fields))]
    pub struct Ply {
        /// The index of an earlier entry.
        #[cfg_attr(feature = "typescript", ts(as = "Option<usize>"))]
        pub parent: usize,
        #[cfg_attr(feature = "typescript", ts(as = "Option<String>"))]
        pub r#move: String,
        /// The comments before the move.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        #[cfg_attr(feature = "typescript", ts(as = "Option<Vec<String>>"))]
        pub intro: Vec<String>,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        #[cfg_attr(feature = "typescript", ts(as = "Option<Vec<String>>"))]
        pub comments: Vec<String>,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        #[cfg_attr(feature = "typescript", ts(as = "Option<Vec<u8>>"))]
        pub glyphs: Vec<u8>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub end: Option<Box<End>>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub outcome: Option<Box<Outcome>>,
    }

    /// How a line ends, as its players or its record state it.
    #[derive(Deserialize)]
    pub struct End {
        pub result: String,
        pub termination: String,
    }

    /// How a line ends by the rules.
    #[derive(Deserialize)]
    pub struct Outcome {
        pub score: String,
        pub reason: String,
    }

    pub enum Side {
        White,
        Black,
    }

    pub struct Hands {
        pub white: u8,
        pub black: u8,
    }

    pub struct Position {
        #[cfg_attr(feature = "typescript", ts(type = "Record<string, Side | undefined>"))]
        pub stones: BTreeMap<String, Side>,
        pub hands: Hands,
        pub side: Side,
        pub captures_owed: u8,
        pub quiet_plies: u32,
        /// The return that the side to move may not make.
        pub ban: Option<String>,
    }

    /// A game as it stands: all that the page draws, and what it may offer.
    pub struct View {
        pub game: Game,
        pub first_side: Side,
        pub position: Position,
        pub text: String,
        /// The legal moves without their captures, or the captures of which one is owed.
        pub steps: Vec<String>,
        pub outcome: Option<Outcome>,
        /// The plies without a mill that draw here; 0 if none do.
        pub draw_limit: u32,
        pub flying: bool,
        /// The last move closed a mill, and every opposing stone was protected.
        pub idle_mill: bool,
    }

    /// For the side to move.
    pub struct Analysis {
        #[cfg_attr(feature = "typescript", ts(type = "Verdict"))]
        pub verdict: Verdict,
        /// The best first.
        pub moves: Vec<RatedMove>,
    }

    pub struct RatedMove {
        pub r#move: String,
        #[cfg_attr(feature = "typescript", ts(type = "Verdict"))]
        pub verdict: Verdict,
    }

    pub struct LineReview {
        /// Of the last positions, as far back as the review has come, and from White's view.
        #[cfg_attr(feature = "typescript", ts(type = "Verdict[]"))]
        pub verdicts: Vec<Verdict>,
        pub marks: Vec<Mark>,
        pub complete: bool,
    }

    /// A move that changed the game's value for its mover.
    pub struct Mark {
        /// From 1.
        pub ply: usize,
        pub better: String,
        /// All moves that keep the value, if tables tell.
        pub keeping: Option<Vec<String>>,
        #[cfg_attr(feature = "typescript", ts(type = "{ from: Value; to: Value; proven: boolean }"))]
        pub change: crate::Change,
    }

    #[derive(Default)]
    pub struct Reading {
        pub games: Vec<ReadGame>,
        pub faults: Vec<Remark>,
        /// Those beyond `faults`.
        pub more_faults: usize,
    }

    pub struct ReadGame {
        /// Which game of the text it is, from 1.
        pub number: usize,
        pub tree: Tree,
        /// What the reader had to assume.
        pub notes: Vec<Remark>,
    }

    /// A fault or note of the reader, in parts that the page can word in its own language.
    pub struct Remark {
        pub code: &'static str,
        pub details: Vec<String>,
        /// In English, for a code that the page has no words for.
        pub text: String,
        pub game: Option<usize>,
        #[cfg_attr(feature = "typescript", ts(as = "Option<u32>"))]
        pub line: Option<u64>,
        pub turn: Option<(u32, Side)>,
        pub quote: String,
    }

    /// Why the engine says no, in the parts of a remark.
    pub struct Refusal {
        pub code: &'static str,
        pub details: Vec<String>,
        pub text: String,
        /// The game's ply that is at fault, if it is not the new entry.
        pub ply: Option<usize>,
    }

    /// The person's defaults on the host.
    #[derive(Clone, Default)]
    pub struct Usual {
        pub rules: Option<String>,
        pub notation: Option<String>,
    }

    pub struct Catalog {
        pub usual: Usual,
        pub presets: Vec<Preset>,
        pub switches: Vec<SwitchInfo>,
    }

    pub struct Preset {
        pub name: &'static str,
        pub switches: BTreeMap<&'static str, String>,
    }

    /// A switch takes one of its words, or a number in its range.
    pub struct SwitchInfo {
        pub name: &'static str,
        pub words: Vec<&'static str>,
        pub range: Option<(u32, u32)>,
    }
}

#[cfg(all(test, feature = "typescript"))]
mod tests {
    use ts_rs::TS;

    use super::*;

    const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/web/page/wire.d.ts");
    const HEAD: &str = r#"// Written by `cargo test --lib --features typescript wire` from `api/wire.rs`.

export type Value = "win" | "draw" | "loss";
export type Verdict = { score: { cp?: number; mate?: number }; value: Value; proven: boolean };
"#;

    #[test]
    fn the_page_has_these_types() {
        let (config, mut text) = (ts_rs::Config::default(), HEAD.to_owned());
        macro_rules! declare {
            ($($shape:ty)*) => { $(text += &format!("export {}\n", <$shape>::decl(&config));)* };
        }
        declare!(Game Tree Ply End Outcome Side Hands Position View Analysis RatedMove LineReview);
        declare!(Mark Reading ReadGame Remark Refusal Usual Catalog Preset SwitchInfo);
        let text = text.replace(" \n", "\n");
        if std::fs::read_to_string(FILE).unwrap() != text {
            std::fs::write(FILE, text).unwrap();
            panic!("{FILE} was out of date, and has been written again");
        }
    }
}
