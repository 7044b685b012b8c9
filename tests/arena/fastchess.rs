//! Command lines that were written for fastchess.

use crate::workspace::Workspace;

const MATCH: &str = "match -engine name=a -engine name=b -each cmd=MUEHLE plies=1 proto=uci";

#[test]
fn what_has_a_meaning_here_works() {
    let here = Workspace::new();
    here.write("book.epd", "a7\nd6\nf4\n");
    let output = here.run(&format!(
        "{MATCH} tc=infinite restart=off option.Clear~Hash=true -rounds 2 -games 2 -repeat -recover \
         -concurrency -1 -force-concurrency -srand 3 -sprt elo0=-5 elo1=5 -tournament gauntlet -seeds 1 \
         -pgnout file=o.pgn notation=san nodes=false -event Cup~\"A\" -site Home -ratinginterval 0 \
         -openings file=book.epd format=epd order=sequential start=2 -autosaveinterval 20 -wait 0 \
         -report penta=true -scoreinterval 1 -log file=o.log level=trace engine=true realtime=true"
    ));
    let news = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success() && news.lines().all(|line| line.starts_with("Game")), "{news}");
    let games = here.games("o.pgn");
    assert_eq!(games.len(), 4);
    for game in &games {
        assert_eq!([&game.tags["Event"], &game.tags["Site"]], [r#"Cup \"A\""#, "Home"]);
        assert!(game.movetext.starts_with(if game.tags["Round"] == "1" {
            "1. d6"
        } else {
            "1. f4"
        }));
    }
    assert!(here.read("o.log").contains(" < setoption name Clear Hash\n"));
}

#[test]
fn a_file_may_be_named_like_a_word() {
    let here = Workspace::new();
    here.text(&format!("{MATCH} tc=60s+0.1s -rounds 1 -concurrency 0 -pgnout nodes=20.pgn fi"));
    assert_eq!(here.games("nodes=20.pgn").len(), 2);
}

#[test]
fn the_rest_is_refused_with_what_to_do_instead() {
    let here = Workspace::new();
    for (flags, advice) in [
        (
            "-draw movenumber=40 movecount=8 score=10|-resign movecount=3|-maxmoves 9",
            "leave it out",
        ),
        ("-tb x|-tbpieces 5|-tbignore50|-tbadjudicate BOTH", "--tables"),
        ("-noswap|-reverse", "reorder the engines"),
        ("-games 1|--games=4", "--rounds"),
        ("-seeds 2", "muehle report"),
        ("-wait 10", "restart=on"),
        ("-scoreinterval 5", "--ratinginterval"),
        ("-output format=cutechess|-testEnv|-report penta=false", "--json"),
        ("-show-latency|-pgnout file=o.pgn nodes=true|-pgnout o.pgn match_line=.*", "--log"),
        ("-variant fischerandom", "--rules"),
        ("-quick cmd=a cmd=b book=c", "--engine"),
        ("-config file=c.json", "--pgn"),
        ("--compliance ./engine", "muehle check"),
        ("-crc32 pgn=true", "cksum"),
        ("-epdout file=o.epd|-pgnout file=o.pgn min=true|-pgnout o.pgn min", "muehle convert"),
        ("-use-affinity|-use-affinity 3,5", "taskset"),
        ("-check-mate-pvs", "leave it out"),
        ("-version", "muehle --version"),
        ("-log file=o.log compress=true", "gzip"),
        ("-log level=warn|-pgnout notation=san", "file=NAME"),
        ("-sprt model=bayesian", "normalized"),
    ] {
        flags.split('|').for_each(|flag| here.refuses(&format!("{MATCH} {flag}"), advice));
    }
    assert_eq!(std::fs::read_dir(here.path("")).unwrap().count(), 0);
}
