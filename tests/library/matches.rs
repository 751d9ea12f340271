//! Matches, and how far their intervals can be trusted.

use noughts::{
    Agent, Board, Cell, Position, Reply, Rules, Side, Strategy,
    log::PlayedGame,
    matches::{Entrant, GameFile, Match, Openings, Score},
};

/// A match on 8x8 in which the opening alone decides each game: the player to move after it either
/// resigns, or moves and the other resigns. `wins` gets a number from 0 to 99 that follows from the
/// opening, and the first entrant's side.
fn simulate(games: u64, seed: u64, wins: fn(u32, Side) -> bool) -> Score {
    let mut first = |board: Board| {
        let marks = board.marks(Side::O).words()[0];
        let luck = fastrand::Rng::with_seed(marks).u32(..100);
        match wins(luck, board.turn()) {
            true => board.legal_moves().first().unwrap().into(),
            false => Reply::Text("resign".to_owned()),
        }
    };
    // As X it moves first, so it passes the turn and lets the first entrant decide.
    let mut second = |board: Board| match board.ply() {
        6 => board.legal_moves().first().unwrap().into(),
        _ => Reply::Text("resign".to_owned()),
    };
    let entrants = [Entrant::new("a", &mut first), Entrant::new("b", &mut second)];
    let start = Board::new(Rules::new(8, 8, 5).unwrap(), Side::X);
    let openings = Openings { random_plies: 6, seed, ..Openings::default() };
    let mut series = Match::new(start, entrants, openings).unwrap();
    (0..games).for_each(|_| drop(series.play_game().unwrap()));
    series.score().clone()
}

#[test]
fn the_interval_holds_the_true_share_95_times_in_100_however_a_pairs_games_are_linked() {
    type Wins = fn(u32, Side) -> bool;
    // The true share, the most that the interval of 100 games may span on average, and the games.
    let cases: [(f64, f64, Wins); 3] = [
        // An opening suits one player from both sides. Games taken singly would cover only 84%.
        (0.6, 0.28, |luck, _| luck < 60),
        // An opening suits one side, whoever has it. Games taken singly would span 0.19.
        (0.55, 0.12, |luck, side| if side == Side::X { luck < 55 } else { luck >= 45 }),
        (0.9, 0.16, |luck, side| luck >= 20 || side == Side::X),
    ];
    let mut covered_in_all = 0;
    for (share, widest, wins) in cases {
        for games in [20, 100] {
            let intervals = Vec::from_iter(
                (0..200).map(|seed| simulate(games, seed, wins).interval().unwrap()),
            );
            let covered =
                intervals.iter().filter(|(low, high)| (low..=high).contains(&&share)).count();
            let span = intervals.iter().map(|(low, high)| high - low).sum::<f64>() / 200.0;
            assert!(
                covered >= 180 && (games < 100 || span < widest),
                "{share}, {games}: {covered}, {span}"
            );
            covered_in_all += covered;
        }
    }
    // In 200 matches chance alone moves the coverage by up to 4%, and in all 1,200 by up to 1.5%.
    assert!(covered_in_all >= 1128, "{covered_in_all}");
}

#[test]
fn an_agent_takes_a_position_or_any_board() {
    let position: Position = "XX./OO./...".parse().unwrap();
    let larger: Board = "XXX../OOO../...../...../..... k=4".parse().unwrap();
    let mut agent = Agent::new(Strategy::Medium, 0);
    let chosen =
        [agent.choose(position), agent.choose(Board::from(position)), agent.choose(larger)];
    assert_eq!(chosen, [2, 2, 3].map(Cell::new));
}

#[test]
fn a_name_stays_text_in_a_saved_game() {
    let folder = tempfile::tempdir().unwrap();
    let players = ["=1+1".to_owned(), "a,\"b\"\n]".to_owned()];
    let game =
        PlayedGame::new("X../.../...".parse().unwrap(), vec![Cell::new(4).unwrap()], players);
    let path = folder.path().join("games.csv");
    assert!(GameFile::open(&path).unwrap().add(&game).unwrap());
    assert!(!GameFile::open(&path).unwrap().add(&game).unwrap());
    let row = r#"1,'=1+1,"a,""b"" ]",3,3,3,false,X,0,b2,,,X../.../... o,down"#;
    assert_eq!(std::fs::read_to_string(path).unwrap().lines().last(), Some(row));
}
