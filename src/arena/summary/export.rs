//! The standings as a CSV file, and as one page with the cross table and the games.

use std::collections::BTreeMap;
use std::io::{self, Write};

use super::Summary;
use super::text::HEADINGS;
use crate::files::{html, table_row};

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

impl Summary {
    /// Whether `text` is a table or a page of ours, with no row, column or note added to it.
    pub fn is_written(text: &str) -> bool {
        let is_ours = |row: csv::StringRecord| row[0].parse::<u32>().is_ok();
        let mut rows = csv::Reader::from_reader(text.as_bytes()).into_records();
        text.lines().next() == Some(HEADINGS) && rows.all(|row| row.is_ok_and(is_ours))
            || text.starts_with(PAGE_HEAD) && text.ends_with("</html>\n")
    }

    pub fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{HEADINGS}")?;
        let rows = self.board.rows(&self.ranking);
        rows[1..].iter().try_for_each(|row| writeln!(out, "{}", table_row(row, ',')))
    }

    pub fn write_page(&self, out: &mut dyn Write) -> io::Result<()> {
        let Self { board, ranking, .. } = self;
        let name = |place: usize| html(&board.table.names()[place]);
        let pairing = |[one, other]: [usize; 2]| [one.min(other), one.max(other)];
        writeln!(out, "{PAGE_HEAD}\n<p>{}</p>", html(&self.heading()))?;
        write_table(out, board.cells(ranking).map(|row| row.iter().map(|it| html(it)).collect()))?;
        self.remarks().iter().try_for_each(|remark| writeln!(out, "<p>{}</p>", html(remark)))?;

        writeln!(out, "<h2>Cross table</h2>\n<p>The row's points, and the games played.</p>")?;
        let order = Vec::from_iter(ranking.iter().map(|(_, rating)| rating.player));
        let cell = |places| match (board.table.between(places).games, pairing(places)) {
            (games, _) if games.total() == 0 => "–".to_owned(),
            (games, [a, b]) => {
                format!("<a href=#games-{a}-{b}>{}/{}</a>", games.points(), games.total())
            }
        };
        let numbers = (1..=order.len()).map(|number| number.to_string());
        let rows = order.iter().zip(numbers.clone()).map(|(&one, number)| {
            [number, name(one)]
                .into_iter()
                .chain(order.iter().map(|&other| cell([one, other])))
                .collect()
        });
        let headings = ["No.".into(), "Name".into()].into_iter().chain(numbers);
        write_table(out, [headings.collect()].into_iter().chain(rows))?;

        writeln!(out, "<h2>Games</h2>")?;
        let mut by_pairing = BTreeMap::<_, Vec<_>>::new();
        board
            .sheets
            .iter()
            .for_each(|game| by_pairing.entry(pairing(game.0)).or_default().push(game));
        for ([first, second], mut games) in by_pairing {
            writeln!(
                out,
                "<h3 id=\"games-{first}-{second}\">{} – {}</h3>",
                name(first),
                name(second)
            )?;
            games.sort_by_key(|(places, sheet)| (sheet.of_match, sheet.round, *places));
            for (places, sheet) in games {
                let round =
                    sheet.of_match.map_or(String::new(), |_| format!("Round {}: ", sheet.round));
                let is_shown = |line: &&str| {
                    !line.starts_with('[') || SHOWN_TAGS.iter().any(|tag| line.starts_with(tag))
                };
                let text = Vec::from_iter(sheet.text.lines().filter(is_shown).map(html)).join("\n");
                let title =
                    format!("{round}{} {}", places.map(name).join(" – "), sheet.result.score());
                writeln!(out, "<details><summary>{title}</summary><pre>{text}</pre></details>")?;
            }
        }
        writeln!(out, "</html>")
    }
}

/// The first row holds the headings.
fn write_table(out: &mut dyn Write, rows: impl Iterator<Item = Vec<String>>) -> io::Result<()> {
    writeln!(out, "<table>")?;
    for (row, tag) in rows.zip(["th"].into_iter().chain(std::iter::repeat("td"))) {
        writeln!(out, "<tr><{tag}>{}</{tag}></tr>", row.join(&format!("</{tag}><{tag}>")))?;
    }
    writeln!(out, "</table>")
}
