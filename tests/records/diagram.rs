use crate::support::{lines_of, muehle};
use crate::{THREE_GAMES, run, stderr, stdout};

fn diagram(flags: &[&str]) -> String {
    lines_of(muehle(&["diagram"]).args(flags).output().unwrap()).join("\n")
}

#[test]
fn stones_stand_on_their_points() {
    let svg = diagram(&["--moves", "a7", "f4", "d2"]);
    let stones: Vec<_> = svg.lines().filter(|line| line.contains("r=\"18\"")).collect();
    assert_eq!(stones.len(), 3);
    for (stone, (x, y, fill)) in
        stones.iter().zip([(50, 50, "fff"), (300, 200, "1b1"), (200, 300, "fff")])
    {
        assert!(
            stone.contains(&format!("cx=\"{x}\" cy=\"{y}\" r=\"18\" fill=\"#{fill}")),
            "{stone}"
        );
    }
    assert!(svg.contains("Black to move") && svg.contains("In hand: White 7, Black 8"));
}

#[test]
fn only_twelve_men_have_diagonals() {
    let diagonal = "M50 50L150 150";
    assert!(diagram(&["--rules", "twelve"]).contains(diagonal));
    assert!(!diagram(&[]).contains(diagonal));
}

#[test]
fn a_game_and_a_ply_are_chosen_from_a_file() {
    let third = run("diagram", &["--game", "3", "--ply", "1"], THREE_GAMES);
    assert_eq!(stdout(&third).trim_end(), diagram(&["--moves", "g1"]));
    for (flags, cause) in [
        (["--game", "2"], "d6 is occupied"),
        (["--game", "4"], "no game 4"),
        (["--ply", "4"], "only 3"),
    ] {
        assert!(stderr(&run("diagram", &flags, THREE_GAMES)).contains(cause));
    }
}

#[test]
fn a_puzzle_is_shown_unsolved_and_a_sheet_has_the_solutions_last() {
    let start = "ww./bb./..b/....../.../.../..w w 0 0";
    let puzzle = |grade, text| {
        format!("[Event \"Puzzle\"][Difficulty \"{grade}\"][FEN \"{start}\"]\n{text} *\n")
    };
    let file = puzzle(4, "{<b>hard} 1. g1-g7xb6") + &puzzle(1, "{easy} 1. g1-g7xd6");
    assert_eq!(stdout(&run("diagram", &[], &file)).trim_end(), diagram(&["--fen", start]));
    let sheet = run("diagram", &["--sheet", "--notation", "wmd"], &file);
    let (puzzles, solutions) = stdout(&sheet).split_once("Solutions").unwrap();
    assert_eq!((puzzles.matches("<svg").count(), puzzles.contains("g1-g7")), (2, false));
    assert!(puzzles.contains("<b>1.</b> easy · difficulty 1") && puzzles.contains("&lt;b&gt;hard"));
    assert!(solutions.contains("<li>g1-g7xd6</li>\n<li>g1-g7xb6</li>"));
    assert!(stderr(&run("diagram", &["--sheet"], "1. a7")).contains("no set-up"));
}
