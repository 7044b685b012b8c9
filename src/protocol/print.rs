//! From a [`Reply`] to text. The dialects differ only here and in their defaults.

use std::fmt::{self, Display, Formatter};

use super::options::AS_RULES;
use super::{Dialect, Domain, Played, Reply, Response, Style};
use crate::{Coverage, Move, Outcome, Position, Rules, SearchInfo, Side, Switch, diagram};

const HELP: &str = include_str!("help.txt");
/// GBGP's frontends count a stone as 10, and their bar does not stop where it is full.
const CENTISTONES_PER_EVAL: i32 = 10;
const FULL_BAR: i32 = 150;

/// A value with the style to print it in.
struct Styled<T>(T, Style);

impl Reply {
    /// The reply as text, without its last line end.
    pub fn display(&self, style: Style) -> impl Display {
        Styled(self, style)
    }
}

impl Display for Styled<&Reply> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self(reply, style @ Style { dialect, notation, .. }) = *self;
        match reply {
            Reply::Id => {
                writeln!(f, "id name muehle {}", env!("CARGO_PKG_VERSION"))?;
                f.write_str("id author the muehle project")
            }
            Reply::Option { name, domain, value } => write_option(f, name, *domain, value),
            Reply::HelloOk => write!(f, "{}ok", dialect.name()),
            Reply::ReadyOk => f.write_str("readyok"),
            Reply::Info { info, mover } if dialect == Dialect::Gbgp => {
                write_gbgp_info(f, style, info, *mover)
            }
            Reply::Info { info, .. } => write_info(f, style, info),
            Reply::BestMove { best: None, .. } => f.write_str("bestmove none"),
            Reply::BestMove { best: Some(best), ponder } => {
                write!(f, "bestmove {}", best.display(notation))?;
                ponder.map_or(Ok(()), |mv| write!(f, " ponder {}", mv.display(notation)))
            }
            Reply::Branch(mv, count) => write!(f, "{}: {count}", mv.display(notation)),
            Reply::Nodes(Some(total)) => write!(f, "nodes {total}"),
            Reply::Nodes(None) => f.write_str("info string perft stopped"),
            Reply::Response(response) => write!(f, "response{}", Styled(response, style)),
            Reply::Played(Played::Move(mv)) => write!(f, "played {}", mv.display(notation)),
            Reply::Played(Played::Resignation) => f.write_str("played $quit"),
            Reply::Played(Played::Draw) => f.write_str("played $remis"),
            Reply::Result(outcome) => write!(f, "result {} {outcome}", outcome.score()),
            Reply::Board { position, rules, outcome } => {
                write_board(f, style, position, *rules, *outcome)
            }
            Reply::Help => f.write_str(&HELP.lines().collect::<Vec<_>>().join("\n")),
            Reply::Note(note) => write!(f, "info string note: TablePath: {note}"),
            Reply::Fault(fault) if style.shows_fault_codes => {
                write!(f, "info string error: {fault} [{}]", fault.code())
            }
            Reply::Fault(fault) => write!(f, "info string error: {fault}"),
        }
    }
}

fn write_option(f: &mut Formatter<'_>, name: &str, domain: Domain, value: &str) -> fmt::Result {
    write!(f, "option name {name} type ")?;
    let choices: Vec<_> = match domain {
        Domain::Button => return f.write_str("button"),
        Domain::Check => return write!(f, "check default {value}"),
        Domain::Text | Domain::Switch(Switch::EndgameDraw) => {
            return write!(f, "string default {value}");
        }
        Domain::Spin { min, max } => return write!(f, "spin default {value} min {min} max {max}"),
        Domain::Combo(words) => words.iter().map(ToString::to_string).collect(),
        Domain::Rules => Rules::PRESETS.map(|(name, _)| name.to_owned()).into(),
        Domain::Switch(switch) => {
            let words = [AS_RULES].iter().chain(switch.words()).map(ToString::to_string);
            words.chain(switch.range().into_iter().flatten().map(|n| n.to_string())).collect()
        }
    };
    write!(f, "combo default {value} var {}", choices.join(" var "))?;
    // A GUI shows no default that is not among the choices.
    if choices.iter().any(|choice| choice == value) { Ok(()) } else { write!(f, " var {value}") }
}

fn write_board(
    f: &mut Formatter<'_>,
    style: Style,
    position: &Position,
    rules: Rules,
    outcome: Option<Outcome>,
) -> fmt::Result {
    let mark = |point| match position.stone_at(point) {
        Some(Side::White) => "W".to_owned(),
        Some(Side::Black) => "B".to_owned(),
        None => ".".to_owned(),
    };
    writeln!(f, "{}", diagram(rules, style.notation, mark).join("\n"))?;
    let [white, black] = Side::BOTH.map(|side| position.in_hand(side));
    writeln!(f, "Position: {position}")?;
    writeln!(f, "Rules: {}, DrawPlies {}", rules.name(), rules.draw_plies())?;
    writeln!(f, "In hand: White {white}, Black {black}")?;
    let mover = position.side_to_move();
    match outcome {
        Some(outcome) => write!(f, "Game over: {} {outcome}", outcome.score()),
        None if position.captures_owed() > 1 => {
            write!(f, "{mover} takes {} stones", position.captures_owed())
        }
        None if position.owes_capture() => write!(f, "{mover} takes a stone"),
        None => write!(f, "{mover} to move"),
    }
}

fn write_info(f: &mut Formatter<'_>, style: Style, info: &SearchInfo) -> fmt::Result {
    for (line, rank) in info.lines.iter().zip(1..) {
        let (start, verdict) = if rank == 1 { ("", info.verdict) } else { ("\n", line.verdict) };
        write!(
            f,
            "{start}info depth {} seldepth {} multipv {rank}",
            line.depth, info.selective_depth
        )?;
        match verdict.mate_in() {
            Some(turns) => write!(f, " score mate {turns}"),
            None => write!(f, " score cp {}", verdict.centistones()),
        }?;
        if style.shows_chances {
            let [win, draw, loss] = verdict.chances();
            write!(f, " wdl {win} {draw} {loss}")?;
        }
        verdict.proven().map_or(Ok(()), |wdl| write!(f, " proven {wdl}"))?;
        write!(f, " nodes {} nps {}", info.nodes, info.nodes_per_second())?;
        write!(f, " hashfull {} tbhits {}", info.hash_permille, info.table_hits)?;
        write!(f, " time {} pv{}", info.time.as_millis(), Styled(line.moves.as_slice(), style))?;
    }
    Ok(())
}

fn write_gbgp_info(
    f: &mut Formatter<'_>,
    style: Style,
    info: &SearchInfo,
    mover: Side,
) -> fmt::Result {
    let for_white = if mover == Side::White { info.verdict } else { -info.verdict };
    write!(f, "info depth {} score ", info.depth())?;
    match for_white.mate_in() {
        Some(turns) => write!(f, "win {turns}"),
        None => {
            let eval = for_white.centistones() / CENTISTONES_PER_EVAL;
            write!(f, "eval {}", eval.clamp(-FULL_BAR, FULL_BAR))
        }
    }?;
    let nps = info.nodes_per_second();
    write!(f, " nodes {} nps {nps} time {}", info.nodes, info.time.as_millis())?;
    if info.lines.is_empty() { Ok(()) } else { write!(f, " pv{}", Styled(info.best_line(), style)) }
}

/// Each word with a space before it.
impl Display for Styled<&Response> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let word = match self.0 {
            Response::Moves(moves) => return Styled(moves.as_slice(), self.1).fmt(f),
            Response::Position(position) => return write!(f, " {position}"),
            Response::Flag(flag) => return write!(f, " {flag}"),
            Response::Rules(rules) => return write!(f, " {} {}", rules.name(), rules.draw_plies()),
            Response::Result(Some(outcome)) => match outcome.winner {
                Some(Side::White) => "p1win",
                Some(Side::Black) => "p2win",
                None => "draw",
            },
            Response::Reason(Some(outcome)) => outcome.reason.name(),
            Response::Values(values) => {
                return values.iter().try_for_each(|(mv, value)| {
                    write!(f, " {}", mv.display(self.1.notation))?;
                    match value {
                        Some(value) => write!(f, " {} {}", value.wdl(), value.distance()),
                        None => f.write_str(" unknown -"),
                    }
                });
            }
            Response::Tables(Coverage { folder: None, most_stones, .. }) => {
                return write!(f, " embedded {most_stones}");
            }
            Response::Tables(Coverage { folder: Some(folder), is_whole, most_stones }) => {
                let extent = if *is_whole { "whole" } else { "partial" };
                return write!(f, " {extent} {most_stones} {}", folder.display());
            }
            Response::Value(Some(wdl)) => wdl.name(),
            Response::Value(None) => "unknown",
            Response::Result(None) | Response::Reason(None) | Response::None => "none",
        };
        write!(f, " {word}")
    }
}

/// Each move with a space before it.
impl Display for Styled<&[Move]> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|mv| write!(f, " {}", mv.display(self.1.notation)))
    }
}
