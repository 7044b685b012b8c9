//! Other people's text, written so that no terminal or spreadsheet obeys it.

use std::fmt::Write;

/// Control characters, line breaks, and the marks that turn the direction of what follows.
fn is_obeyed(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// `text` on one line for a terminal, with what it would obey escaped, as in `\u{1b}`.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if is_obeyed(c) { shown.extend(c.escape_default()) } else { shown.push(c) }
    }
    shown
}

/// The same JSON, with the escapes that JSON does not ask for but a terminal needs.
pub fn printable_json(json: &str) -> String {
    let mut shown = String::with_capacity(json.len());
    for c in json.chars() {
        match c != '\n' && is_obeyed(c) {
            true => _ = write!(shown, "\\u{:04x}", u32::from(c)),
            false => shown.push(c),
        }
    }
    shown
}

/// `text` between the tags of a page.
pub fn html(text: &str) -> String {
    printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// One line of a table, without its end. A cell that a spreadsheet would compute gets an
/// apostrophe before it; numbers stay numbers.
pub fn table_row(cells: impl IntoIterator<Item = impl AsRef<str>>, separator: char) -> String {
    let cell = |text: &str| {
        let mut text = printable(text);
        let after_sign = text.trim_start().strip_prefix(['=', '+', '-', '@']);
        if after_sign.is_some_and(|rest| !rest.is_empty()) && !is_number(&text) {
            text.insert(0, '\'');
        }
        // A spreadsheet may be set to split at semicolons too.
        match text.contains([separator, ';', '"']) {
            true => format!("\"{}\"", text.replace('"', "\"\"")),
            false => text,
        }
    };
    let cells: Vec<_> = cells.into_iter().map(|text| cell(text.as_ref())).collect();
    cells.join(separator.encode_utf8(&mut [0; 4]))
}

fn is_number(text: &str) -> bool {
    text.replacen(',', ".", 1).parse().is_ok_and(f64::is_finite)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_terminal_gets_no_command() {
        assert_eq!(printable("Jö\u{1b}[2J\u{9b}\n\u{202e}"), r"Jö\u{1b}[2J\u{9b}\n\u{202e}");
        let json = serde_json::to_string_pretty(&["a\u{9b}\u{1b}\n"]).unwrap();
        assert_eq!(printable_json(&json), "[\n  \"a\\u009b\\u001b\\n\"\n]");
    }

    #[test]
    fn a_spreadsheet_gets_no_formula() {
        let row = table_row(["=1+1", "\"x", " @a", "-3.5", "-", "-1+A1", "a,b", "a\tb"], ',');
        assert_eq!(row, r#"'=1+1,"""x",' @a,-3.5,-,'-1+A1,"a,b",a\tb"#);
    }
}
