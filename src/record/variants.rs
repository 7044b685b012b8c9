//! The names that other programs and people give to games of the Mill family.

use crate::rules::{Flying, Rules, Switch};

/// Names without spaces and signs. These mean our game in a `Variant` tag, but little in a title.
const PLAIN: &str = "ninemensmorris 9mensmorris 9mm standard9mm normal mill mühle";
const TWELVE: &str = "twelvemensmorris 12mensmorris zwölfermühle";
const LASKER: &str = "laskermorris laskermühle";
/// Games that the switches cannot express, or whose name leaves the rules open.
const OTHERS: &str = "tenmensmorris sixmensmorris sechsermühle threemensmorris dreiermühle dooz \
    russianmill chamgonu zhiqi chengsanqi dasanqi mulmulan nerenchi elfilja";

/// The presets of Sanmill that are rules of ours, by their `Variant` tag.
pub fn sanmill_presets() -> [(&'static str, Rules); 4] {
    [
        ("Nine Men's Morris", Rules::STANDARD),
        ("Twelve Men's Morris", Rules::TWELVE),
        ("Morabaraba", Rules::MORABARABA),
        ("Lasker Morris", Rules::LASKER.with_value(Switch::Flying, Flying::Late as u32)),
    ]
}

pub fn squeezed(name: &str) -> String {
    name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")
}

/// The rules that the value of a `Variant` tag stands for, if they are ours.
pub fn of_tag(value: &str) -> Option<Rules> {
    let word = squeezed(value);
    let [.., (_, lasker)] = sanmill_presets();
    let names = [
        (PLAIN, Rules::STANDARD),
        (TWELVE, Rules::TWELVE),
        ("12mm", Rules::TWELVE),
        (LASKER, lasker),
    ];
    let named = names.into_iter().find(|(names, _)| names.split(' ').any(|name| name == word));
    named.map(|(_, rules)| rules).or_else(|| value.to_lowercase().parse().ok())
}

/// The variant that a title or an event names, if any, and its rules if they are ours.
pub fn of_title(title: &str) -> Option<Option<Rules>> {
    let letters = squeezed(title);
    let names = [
        (OTHERS, None),
        ("morabaraba", Some(Rules::MORABARABA)),
        (LASKER, Some(Rules::LASKER)),
        (TWELVE, Some(Rules::TWELVE)),
    ];
    let named =
        names.into_iter().find(|(names, _)| names.split(' ').any(|it| letters.contains(it)));
    named.map(|(_, rules)| rules)
}

/// The rules that are played at a site or by a program that `text` names.
pub fn of_site(text: &str) -> Option<Rules> {
    let sites = [
        ("playok", Rules::TOURNAMENT),
        ("sanmill", Rules::STANDARD),
        ("goldtoken", Rules::STANDARD),
    ];
    sites.into_iter().find(|(site, _)| text.to_lowercase().contains(site)).map(|(_, rules)| rules)
}
