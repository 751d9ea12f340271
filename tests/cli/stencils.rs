//! The fast path for streams, held to the general reader on random files, errors included.

use std::{io::Cursor, path::Path};

use fastrand::Rng;
use noughts::{
    Board, Digits, Parser, Position, Side,
    records::{Records, Request, Role, Text},
};

/// `--columns`, the top of a file, and each line. `#` is the next cell, `?` the side and `*` any field.
const FORMS: [(&str, &str, &str); 22] = [
    ("", "", "#########"),
    ("", "", "###/###/### ?"),
    ("", "", "### ### ###"),
    ("", "", "# # # # # # # # #"),
    ("", "", "# # # / # # # / # # #"),
    ("", "", "#,#,#,#,#,#,#,#,#"),
    ("", "", "|###|###|###| ?"),
    ("", "", "[[#, #, #], [#, #, #], [#, #, #]] ?"),
    ("", "", "[\"###\",\"###\",\"###\"]"),
    ("", "", "#,#,#,#,#,#,#,#,#,*"),
    ("", "BR;BM;BL;MR;MM;ML;TR;TM;TL;class\n", "#; #; #; #; #; #; #; #; #; *"),
    ("", "id,board,mover,k,note\n", "*,#########,?,3,\"*\""),
    ("", "id\tposition\tturn\n", "*\t###/###/### ?\t?\t"),
    ("", "@attribute a string\n@attribute board string\n@data\n", "*,'#########'"),
    ("position=2", "", "* ######### *"),
    ("position=2-10,turn=1", "", "?,#,#,#,#,#,#,#,#,#,*"),
    ("", "", "{\"board\":\"#########\"}"),
    ("", "", "{\"id\": *, \"state\": \"###/###/###\", \"turn\": \"?\", \"note\": \"*\"}"),
    ("", "", "{board: null, squares: ['#','#','#','#','#','#','#','#','#'], next: ?, n: *}"),
    ("", "", "{\"board\":\"#########\",\"xIsNext\":true,\"misere\":false}"),
    ("position=obs", "", "{'obs': '######### ?', 'step': *}"),
    ("", "", "{\"a\":\"*\",\"b\":\"*\",\"board\":\"#########\",\"position\":*}"),
];
const FIELDS: [&str; 9] = ["7", "12345", "yes", "null", "x", "-1.5", "a b", "", "é:1"];
const MISTAKES: &str = "XOxo.-_be0123 ,;\t/|\"'\\#%[]{}:=(\n\u{feff}";

fn file(top: &str, form: &str, letters: &str, rng: &mut Rng) -> String {
    let positions: Vec<Position> = Position::all(Side::X).chain(Position::all(Side::O)).collect();
    let symbol = |mark: Option<Side>| letters.as_bytes()[mark.map_or(0, |side| side as usize + 1)];
    let mut file = top.to_owned();
    for number in 0..600 {
        let position = positions[rng.usize(..positions.len())];
        let mut cells = Position::SIZE.cells().iter().map(|cell| position.mark_at(cell));
        let mut line = Vec::new();
        for c in form.chars() {
            match c {
                '#' => line.push(symbol(cells.next().unwrap()).into()),
                '?' if rng.u8(..8) == 0 => line.push(rng.choice(['x', 'O', '1', '2']).unwrap()),
                '?' => line.push(if position.turn() == Side::X { 'x' } else { 'o' }),
                '*' => line.extend(FIELDS[rng.usize(..FIELDS.len().min(number + 1))].chars()),
                c => line.push(c),
            }
        }
        // An open bracket can swallow the rest of a file, so the first lines have no mistakes.
        if number > 40 && rng.u8(..3) == 0 {
            let at = rng.usize(..line.len());
            let mistake = MISTAKES.chars().nth(rng.usize(..MISTAKES.chars().count()));
            line.splice(at..at + rng.usize(..2), mistake.filter(|_| rng.u8(..8) > 0));
        }
        file.extend(line.into_iter().chain(['\n']));
    }
    file
}

type Results = Vec<(usize, Result<Board, String>)>;

/// Each record's line and result, and how many of them came by the fast path.
fn read(file: &str, columns: &str, parser: Parser, is_fast: bool) -> (Results, usize) {
    let text = Text::new(Cursor::new(file.to_owned()), Path::new("input"));
    let columns = columns.parse().unwrap_or_default();
    let request = Request { parser, kind: None, columns, wanted: Role::Position };
    let mut records = Records::new(text, request).unwrap();
    let (mut results, mut fast) = (Results::new(), 0);
    while let Some(record) = records.next().unwrap() {
        let line = record.line();
        results.push((line, record.board().map_err(|problem| problem.describe(line))));
        if is_fast {
            let take = |position: Position, line| {
                results.push((line, Ok(position.into())));
                fast += 1;
                Ok(())
            };
            records.take_plain_positions(take).unwrap();
        }
    }
    (results, fast)
}

#[test]
fn a_stencil_reads_what_the_general_reader_does() {
    let digits = |text: &str| Parser::new().digits(text.parse::<Digits>().unwrap());
    let spellings = [
        (".XO", Parser::new()),
        ("_XO", Parser::new().size(Position::SIZE)),
        ("-xo", Parser::new().turn(Side::O)),
        ("bxo", Parser::new().first(Side::O)),
        ("012", digits("0,1,2")),
        ("210", digits("2,1,0").first(Side::X)),
    ];
    let mut rng = Rng::with_seed(1);
    for (columns, top, form) in FORMS {
        let mut fast_lines = 0;
        for (letters, parser) in spellings {
            let file = file(top, form, letters, &mut rng);
            let (general, _) = read(&file, columns, parser, false);
            let (results, fast) = read(&file, columns, parser, true);
            let difference = general.iter().zip(&results).find(|(one, other)| one != other);
            let line = difference.and_then(|((line, _), _)| file.lines().nth(line - 1));
            assert_eq!((difference, general.len()), (None, results.len()), "{form}: {line:?}");
            fast_lines += fast;
        }
        assert!(fast_lines > 50, "{form} took the fast path {fast_lines} times");
    }
}
