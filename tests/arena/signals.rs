//! Ctrl-C and `kill -9`.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::thread;

use crate::support::PATIENCE;
use crate::workspace::Workspace;

const STALLING: &str = "match --rounds 5 --engine cmd=MUEHLE name=a depth=2 \
                        --engine MOCK arg=stalling arg=games timeout=600 name=b depth=1";
const PAST_STALLING: &str = "\n\n\n\n";

fn signal(name: &str, child: &Child) {
    assert!(
        Command::new("kill")
            .args(["-s", name, &child.id().to_string()])
            .status()
            .unwrap()
            .success()
    );
}

/// Starts a match whose engine stalls in the fourth game, and waits until three are kept.
fn start_stalling(here: &Workspace, flags: &str) -> Child {
    here.write("games", "");
    let mut command = here.command(&format!("{STALLING} {flags}"));
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut progress = BufReader::new(child.stderr.as_mut().unwrap()).lines();
    assert!(progress.any(|line| line.unwrap().starts_with("Game 3/10")));
    child
}

#[test]
fn the_same_command_resumes_after_a_kill_or_an_interrupt() {
    let here = Workspace::new();
    here.write("games", PAST_STALLING);
    here.text(&format!("{STALLING} --pgn whole.pgn"));
    for name in ["KILL", "INT"] {
        let child = start_stalling(&here, &format!("--pgn {name}"));
        here.refuses(&format!("{STALLING} --pgn {name}"), "another match is writing");
        assert_eq!(here.json(&format!("report {name}"))["games"], 3);
        signal(name, &child);
        let output = child.wait_with_output().unwrap();
        if name == "INT" {
            assert_eq!(output.status.code(), Some(130));
            assert!(String::from_utf8_lossy(&output.stdout).contains("Missing pairs"));
        }
        let before = here.read(name);
        assert_eq!(here.games(name).len(), 3);
        here.write("games", PAST_STALLING);
        here.text(&format!("{STALLING} --pgn {name}"));
        assert!(here.read(name).starts_with(&before));
        assert_eq!(here.play_in(name), here.play_in("whole.pgn"));
    }
}

#[test]
fn a_match_with_no_file_says_where_its_games_are_and_never_resumes_unasked() {
    let here = Workspace::new();
    let child = start_stalling(&here, "");
    signal("INT", &child);
    let news = String::from_utf8(child.wait_with_output().unwrap().stderr).unwrap();
    let path = news.split("The games are in ").nth(1).unwrap().split(';').next().unwrap();
    here.write("games", PAST_STALLING);
    let resumes = |flags: &str| {
        String::from_utf8_lossy(&here.run(&format!("{STALLING} {flags}")).stderr)
            .contains("Resuming")
    };
    assert_eq!([resumes(""), resumes(&format!("--pgn {path}"))], [false, true]);
    assert_eq!(here.path(path).parent().unwrap().read_dir().unwrap().count(), 1);
}

#[test]
fn no_grandchild_outlives_the_match() {
    for name in ["KILL", "TERM", "INT"] {
        let here = Workspace::new();
        assert!(Command::new("mkfifo").arg(here.path("pipe")).status().unwrap().success());
        let line = "match --each depth=1 --engine cmd=MUEHLE --engine MOCK arg=forking arg=pipe";
        let mut child = here.command(line).stdout(Stdio::null()).spawn().unwrap();
        // The pipe ends when the grandchild that holds it open has died.
        let (sender, events) = crossbeam_channel::unbounded();
        let pipe = here.path("pipe");
        thread::spawn(move || {
            let mut lines = BufReader::new(File::open(pipe).unwrap()).lines();
            sender.send(lines.next().is_some()).unwrap();
            sender.send(lines.next().is_some()).unwrap();
        });
        assert_eq!(events.recv_timeout(PATIENCE), Ok(true));
        signal(name, &child);
        child.wait().unwrap();
        assert_eq!(events.recv_timeout(PATIENCE), Ok(false), "{name}");
    }
}
