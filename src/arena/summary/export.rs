//! The standings as a CSV file, and as one page with the cross table and the games.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::PathBuf;

use super::data::Summary;
use super::text::HEADINGS;
use crate::files::{Output, printable, table_row};

const PAGE_HEAD: &str = r#"<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="generator" content="muehle standings 1">
<meta name="viewport" content="width=device-width"><title>Standings</title>
<style>:root{color-scheme:light dark;font-family:system-ui,sans-serif}
table{border-collapse:collapse;display:block;overflow-x:auto}pre{white-space:pre-wrap}
td,th{border:1px solid #8886;padding:.2em .5em;text-align:right;white-space:nowrap}
td:nth-child(2),th:nth-child(2){text-align:left}</style>
<h1>Standings</h1>"#;
/// The page leaves out other tags, which may name folders of the user's.
const SHOWN_TAGS: [&str; 5] = ["[Date ", "[Rules ", "[FEN ", "[Termination ", "[Forfeit "];

/// Where to write the standings. Only earlier standings are replaced.
pub struct StandingsFiles {
    pub csv: Option<PathBuf>,
    pub html: Option<PathBuf>,
}

impl StandingsFiles {
    fn outputs(&self) -> [Option<Output<'_>>; 2] {
        let csv = self.csv.as_deref().map(Output::to);
        let html = self.html.as_deref().map(|path| Output::to(path).sparing(&self.csv));
        [
            csv.map(|csv| csv.ours_if(&|head| head.lines().next() == Some(&HEADINGS.join(",")))),
            html.map(|html| html.ours_if(&|head| head.starts_with(PAGE_HEAD))),
        ]
    }

    /// Asks early whether they can be written, and are none of the command's `other` files.
    pub fn check(&self, other: &[PathBuf]) -> io::Result<()> {
        self.outputs().into_iter().flatten().try_for_each(|output| output.sparing(other).check())
    }

    pub fn write(&self, summary: &Summary) -> io::Result<()> {
        let [csv, html] = self.outputs();
        csv.map_or(Ok(()), |csv| csv.write(|out| write_csv(summary, out)))?;
        html.map_or(Ok(()), |html| html.write(|out| write_page(summary, out)))
    }
}

fn write_csv(summary: &Summary, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{}", HEADINGS.join(","))?;
    summary.standings.rows().iter().try_for_each(|row| writeln!(out, "{}", table_row(row, ',')))
}

fn write_page(summary: &Summary, out: &mut dyn Write) -> io::Result<()> {
    let (ranked, engines) = (&summary.standings.ratings, &summary.standings.engines);
    let name = |place: usize| escaped(&engines[place].name);
    let pairing = |[one, other]: [usize; 2]| [one.min(other), one.max(other)];
    writeln!(out, "{PAGE_HEAD}\n<p>{}</p>", escaped(&summary.heading()))?;
    let cells = summary.standings.cells().into_iter();
    write_table(out, cells.map(|row| row.iter().map(|cell| escaped(cell)).collect()))?;
    let missing = (!summary.complete).then(|| format!("Missing pairs: {}", summary.missing.pairs));
    let remarks = summary.sprt.iter().map(ToString::to_string).chain(summary.remarks());
    remarks.chain(missing).try_for_each(|remark| writeln!(out, "<p>{remark}</p>"))?;

    writeln!(out, "<h2>Cross table</h2>\n<p>The row's points, and the games played.</p>")?;
    let headings =
        ["No.".into(), "Name".into()].into_iter().chain((1..=ranked.len()).map(|n| n.to_string()));
    let rows = ranked.iter().zip(1..).map(|(one, number): (_, u32)| {
        let cells = ranked.iter().map(|other| {
            let [first, second] = pairing([one.place, other.place]);
            one.rating.opponents.get(&other.rating.name).map_or("–".into(), |games| {
                format!(
                    "<a href=\"#games-{first}-{second}\">{}/{}</a>",
                    games.points(),
                    games.total()
                )
            })
        });
        [number.to_string(), name(one.place)].into_iter().chain(cells).collect()
    });
    write_table(out, [headings.collect()].into_iter().chain(rows))?;

    writeln!(out, "<h2>Games</h2>")?;
    let mut by_pairing = BTreeMap::<_, Vec<_>>::new();
    summary
        .sheets
        .iter()
        .for_each(|game| by_pairing.entry(pairing(game.0)).or_default().push(game));
    for ([first, second], mut games) in by_pairing {
        writeln!(out, "<h3 id=\"games-{first}-{second}\">{} – {}</h3>", name(first), name(second))?;
        games.sort_by_key(|(places, sheet)| (sheet.of_match, sheet.round, *places));
        for (places, sheet) in games {
            let round =
                sheet.of_match.map_or(String::new(), |_| format!("Round {}: ", sheet.round));
            let is_shown = |line: &&str| {
                !line.starts_with('[') || SHOWN_TAGS.iter().any(|tag| line.starts_with(tag))
            };
            let text = Vec::from_iter(sheet.text.lines().filter(is_shown).map(escaped)).join("\n");
            let title = format!("{round}{} {}", places.map(name).join(" – "), sheet.result.score());
            writeln!(out, "<details><summary>{title}</summary><pre>{text}</pre></details>")?;
        }
    }
    writeln!(out, "</html>")
}

/// The first row holds the headings.
fn write_table(out: &mut dyn Write, rows: impl Iterator<Item = Vec<String>>) -> io::Result<()> {
    writeln!(out, "<table>")?;
    for (row, tag) in rows.zip(["th"].into_iter().chain(std::iter::repeat("td"))) {
        writeln!(out, "<tr><{tag}>{}</{tag}></tr>", row.join(&format!("</{tag}><{tag}>")))?;
    }
    writeln!(out, "</table>")
}

/// For the text of an element; never for an attribute.
fn escaped(text: &str) -> String {
    printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
