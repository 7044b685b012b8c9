//! Every public item of the first release, used as a program written against it may use it.

use std::error::Error;

use muehle::{
    EndReason, Entry, EntryError, Game, IllegalMove, Move, MoveText, Notation, Outcome, Point,
    Position, PositionTextError, RuleSet, Rules, SetupError, Side,
};

const A7: Point = Point::at(1, 1).unwrap();
const PLACEMENT: Move = Move::place(A7);
const SLIDE: Move = Move::slide(A7, Point::at(1, 4).unwrap());
const UNCOUNTED: Rules = RuleSet::Standard.rules().with_draw_plies(0);

#[test]
fn points_and_moves() -> Result<(), Box<dyn Error>> {
    let b6: Point = "b6".parse()?;
    assert_eq!(
        (b6.row(), b6.column(), b6.display(Notation::Grid).to_string()),
        (2, 2, "2:2".into())
    );
    let mill = SLIDE.with_capture(b6);
    assert_eq!([mill.from(), mill.to(), mill.capture()], [Some(A7), Point::at(1, 4), Some(b6)]);
    assert_eq!(mill.display("wmd".parse::<Notation>()?).to_string(), "a7-d7xb6");
    assert_eq!("*2:2".parse::<MoveText>()?.resolve(&Position::START), Move::capture_alone(b6));
    assert_eq!(MoveText::from(PLACEMENT).resolve(&Position::START), PLACEMENT);
    assert_eq!("44".parse::<Entry>(), Err(EntryError::NoSuchPoint("44".into())));
    assert_eq!("?".parse::<Entry>(), Err(EntryError::Malformed));
    assert_eq!((!Side::White).to_string(), "Black");
    Ok(())
}

#[test]
fn rules_and_positions() {
    let unknown: Result<RuleSet, String> = "chess".parse();
    assert!(
        unknown.is_err() && "dots".parse::<Notation>().is_err_and(|why: String| !why.is_empty())
    );
    assert_eq!((UNCOUNTED.set(), UNCOUNTED.draw_plies()), (Rules::STANDARD.set(), 0));
    assert_eq!((Rules::default(), RuleSet::default().to_string()), (Rules::HOUSE, "house".into()));
    let position: Position = "www/bb./.../....../.../.../... w* 6 7 0".parse().unwrap();
    assert_eq!((position.side_to_move(), position.stone_at(A7)), (Side::White, Some(Side::White)));
    assert_eq!(
        (position.owes_capture(), position.quiet_plies(), position.in_hand(Side::Black)),
        (true, 0, 7)
    );
    let crowded = "w../.../.../....../.../.../... w 9 9".parse::<Position>();
    assert_eq!(crowded, Err(PositionTextError::Setup(SetupError::TooManyStones(Side::White))));
    assert!(matches!(
        "w".parse::<Position>(),
        Err(PositionTextError::Field { expected: _, found: _ })
    ));
}

#[test]
fn games() -> Result<(), IllegalMove> {
    let mut game = Game::from_position(Rules::HOUSE, Position::START);
    assert_eq!((&game, game.legal_moves().len()), (&Game::new(game.rules()), 24));
    game.play(PLACEMENT)?;
    assert_eq!((game.start(), game.moves()), (Position::START, &[PLACEMENT][..]));
    let refusal = game.enter(Entry::Move(PLACEMENT.into())).unwrap_err();
    assert_eq!(refusal, IllegalMove::Occupied(A7));
    assert_eq!(refusal.display(Notation::Wmd).to_string(), "a7 is occupied");
    game.resign()?;
    let Some(outcome @ Outcome { winner, reason, .. }) = game.outcome() else { panic!() };
    assert_eq!(
        (winner, reason, outcome.score()),
        (Some(Side::White), EndReason::Resignation, "1-0")
    );
    assert!(game.undo() && game.position().side_to_move() == Side::Black);
    game.agree_draw()?;
    assert_eq!(
        [Entry::Resign, Entry::Draw].map(|end| game.enter(end)),
        [Err(IllegalMove::GameOver); 2]
    );
    Ok(())
}
