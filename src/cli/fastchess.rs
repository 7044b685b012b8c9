//! A command line of fastchess or cutechess-cli, as `muehle match` reads it.

use std::ffi::OsString;

const PLAYED_OUT: &str = "leave it out, as every game is played until the rules end it. A lower \
                          limit, such as nodes=2000, makes games quicker";
const BY_TABLES: &str = "games are played out; give --tables DIR to have each move judged";
const IN_THE_LOG: &str = "give --log FILE, which keeps all that the engines say and when";
const BOTH_COLOURS: &str = "each opening is played with both colours, first with White for the \
                            earlier --engine; reorder the engines, or leave it out";
const ANY: &str = "*";

/// Flags of other managers: their names, the values that ask for what is always so here, and
/// what to do instead of any other.
const FLAGS: [(&str, &[&str], &str); 22] = [
    ("recover force-concurrency autosaveinterval", &[ANY], ""),
    ("repeat games", &["", "2"], "a round always has 2 games; give --rounds instead"),
    ("seeds", &["1"], "a gauntlet has one seed; run one for each, and `muehle report` on all"),
    ("wait", &["0"], "games follow at once; give restart=on for a fresh process in each"),
    ("scoreinterval", &["1"], "each game shows the score; give --ratinginterval or --quiet"),
    ("report", &["penta=true"], "pairs are always reported; --json has all figures to choose from"),
    ("draw resign maxmoves", &[], PLAYED_OUT),
    ("tb tbpieces tbignore50 tbadjudicate", &[], BY_TABLES),
    ("noswap reverse", &[], BOTH_COLOURS),
    ("show-latency debug", &[], IN_THE_LOG),
    ("output testEnv", &[], "give --json for output that a program can read"),
    ("variant", &[], "give --rules; `muehle rules` lists them"),
    ("quick", &[], "give --engine cmd=A --engine cmd=B --each tc=10+0.1 --openings FILE"),
    ("config", &[], "give --pgn FILE: the same command resumes from that file"),
    ("compliance", &[], "run `muehle check cmd=ENGINE`"),
    ("crc32", &[], "run cksum or Get-FileHash on the file of --pgn"),
    ("epdout", &[], "run `muehle convert --to fen` on the file of --pgn"),
    ("use-affinity", &[], "start muehle under taskset or `start /affinity`"),
    ("startup-ms ucinewgame-ms ping-ms", &[], "give --each timeout=SECONDS"),
    ("check-mate-pvs", &[], "leave it out, as no line of an engine's is checked; --log keeps them"),
    ("version", &[], "run `muehle --version`"),
    ("strict", &[], "leave it out, and read the forfeits in --json"),
];

/// The same for the words beside the file of `-pgnout` and `-log`.
const FILE_WORDS: [(&str, &[&str], &str); 5] = [
    ("level realtime engine", &[ANY], ""),
    ("append", &["true"], "a file is always appended to; delete it to start afresh"),
    ("compress", &["false"], "run gzip on the file afterwards"),
    ("min", &["false"], "a match resumes from its tags; `muehle convert` writes the moves alone"),
    ("nodes seldepth nps hashfull tbhits timeleft latency pv match_line", &["false"], IN_THE_LOG),
];

/// The program's `arguments`, with those of a match in muehle's own words. Ends the program if a
/// flag asks for what muehle does not do.
pub fn translate(arguments: Vec<OsString>) -> Vec<OsString> {
    if arguments.get(1).is_none_or(|command| command != "match") {
        return arguments;
    }
    let flags = arguments.chunk_by(|_, next| flag_name(next).is_none()).map(translate_flag);
    let refuse =
        |cause| clap::Error::raw(clap::error::ErrorKind::UnknownArgument, cause + "\n").exit();
    flags.collect::<Result<Vec<_>, String>>().unwrap_or_else(refuse).concat()
}

fn flag_name(word: &OsString) -> Option<&str> {
    let name = word.to_str()?.strip_prefix('-')?;
    Some(name.strip_prefix('-').unwrap_or(name))
        .filter(|name| name.starts_with(char::is_alphabetic))
}

/// `words` are a flag and its values.
fn translate_flag(words: &[OsString]) -> Result<Vec<OsString>, String> {
    let Some(flag) = flag_name(&words[0]).filter(|name| name.len() > 1) else {
        return Ok(words.into());
    };
    let (name, attached) =
        flag.split_once('=').map_or((flag, None), |(name, value)| (name, Some(value.into())));
    let values: Vec<OsString> = attached.into_iter().chain(words[1..].iter().cloned()).collect();
    match name {
        "pgn" | "pgnout" | "log" if !values.is_empty() => {
            file_flag(name.trim_end_matches("out"), values)
        }
        _ if is_needless(&FLAGS, name, &values.join(" ".as_ref()).to_string_lossy())? => {
            Ok(Vec::new())
        }
        _ => {
            Ok([format!("--{flag}").into()].into_iter().chain(words[1..].iter().cloned()).collect())
        }
    }
}

fn file_flag(name: &str, values: Vec<OsString>) -> Result<Vec<OsString>, String> {
    let as_file = |file: OsString| [format!("--{name}=").into(), file].join("".as_ref());
    let mut words: Vec<OsString> = Vec::new();
    for value in values {
        match value.to_str().and_then(|word| word.split_once('=')) {
            Some(("file", file)) => words.push(format!("--{name}={file}").into()),
            Some((_, rest)) if rest.ends_with(".pgn") => words.push(as_file(value)),
            Some(("notation", "san" | "lan" | "uci")) => words.push("--notation=wmd".into()),
            Some(("notation", other)) => words.push(format!("--notation={other}").into()),
            Some((key, value)) if is_needless(&FILE_WORDS, key, value)? => {}
            // cutechess-cli has these after the file.
            None if !words.is_empty() && value == "fi" => {}
            None if !words.is_empty() && value == "min" => {
                _ = is_needless(&FILE_WORDS, "min", "true")?
            }
            _ => words.push(as_file(value)),
        }
    }
    let has_file =
        words.iter().any(|word: &OsString| !word.to_string_lossy().starts_with("--notation"));
    has_file.then_some(words).ok_or(format!("--{name} needs file=NAME"))
}

/// Whether `table` has `name` and accepts `value` for it; its advice if it does not accept it.
fn is_needless(table: &[(&str, &[&str], &str)], name: &str, value: &str) -> Result<bool, String> {
    match table.iter().find(|(names, ..)| names.split(' ').any(|known| known == name)) {
        Some((_, accepted, advice)) if !accepted.contains(&value) && !accepted.contains(&ANY) => {
            let asked =
                if accepted.is_empty() { name.to_owned() } else { format!("{name} {value}") };
            Err(format!("{asked:?} is not supported; {advice}"))
        }
        found => Ok(found.is_some()),
    }
}
