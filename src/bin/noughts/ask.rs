//! `best` and `analyze`: one answer for each position.

use std::{
    io::{self, IsTerminal, Write},
    path::Path,
};

use noughts::{
    Answer, Board, CellStyle, Evaluation, Method, Parser, Position, Rules, RulesError, Solver,
};
use serde::Serialize;

use crate::{
    analyze,
    args::AskArgs,
    exit::{Exit, Failure},
    records::{Lines, Problem, Records},
    terminal::{self, Output, SearchSpinner},
};

#[derive(Clone, Copy, PartialEq)]
pub enum Question {
    Best,
    Analyze,
}

pub fn run(args: &AskArgs, question: Question) -> Result<Exit, Failure> {
    let cells = args.cells.unwrap_or_default();
    // Without a size, the other rules can be checked only against each position.
    if args.rules.size.is_some() {
        args.rules.start(cells)?;
    } else if args.rules.k.is_some_and(|k| k < 2) {
        return Err(Failure::usage(RulesError::LineTooShort));
    }
    let parser = args.rules.parser().turn(args.turn).digits(args.digits);
    let spinner = SearchSpinner::default();
    let mut asker = Asker {
        args,
        question,
        cells,
        is_plain: cells == CellStyle::Index && !args.json && args.depth.is_none(),
        solver: spinner.watch(args.budget.solver(args.depth)),
        spinner,
        out: terminal::output(),
        rules: Rules::CLASSIC,
        bad_input: false,
        unproven: false,
    };

    if args.position.is_empty() && args.moves.is_none() {
        if args.file.is_none() && io::stdin().is_terminal() {
            terminal::note(
                "reading positions such as XO./.X./..O, one to a line, until the input ends",
            );
        }
        let mut records = Records::new(Lines::open(args.file.as_deref())?, parser, args.input);
        let mut is_empty = true;
        while let Some(board) = records.next(&mut asker.out)? {
            asker.respond(board, Some(records.line()))?;
            is_empty = false;
        }
        if is_empty {
            terminal::note("the input has no positions");
        }
    } else {
        asker.respond(from_arguments(args, &parser, cells), None)?;
    }
    asker.out.flush()?;
    Ok(Exit::after(asker.bad_input, asker.unproven && args.require_proof))
}

fn from_arguments(args: &AskArgs, parser: &Parser, cells: CellStyle) -> Result<Board, Problem> {
    let text = if args.position.is_empty() { "empty".to_owned() } else { args.position.join(" ") };
    let board = parser.parse(&text).map_err(|error| match Path::new(&text).is_file() {
        true => Problem::new("that is a file's name, not a position; read it with --file"),
        false => Problem::new(error),
    })?;
    let Some(moves) = &args.moves else { return Ok(board) };
    cells.play(moves, board).map_err(|error| Problem::new(format_args!("--moves: {error}")))
}

struct Asker<'a> {
    args: &'a AskArgs,
    question: Question,
    cells: CellStyle,
    /// No flag changes a 3x3 answer from the table's move as an index.
    is_plain: bool,
    solver: Solver,
    spinner: SearchSpinner,
    out: Output,
    /// Those of the last position.
    rules: Rules,
    bad_input: bool,
    unproven: bool,
}

impl Asker<'_> {
    /// `line` is where the position starts, if it came in a stream.
    #[inline(always)]
    fn respond(&mut self, board: Result<Board, Problem>, line: Option<usize>) -> io::Result<()> {
        let board = match board {
            Ok(board) => board,
            Err(problem) => return self.refuse(&problem, line),
        };
        if board.rules() != self.rules {
            if let Err(error) = self.cells.check(board.rules().size()) {
                return self.refuse(&Problem::new(error), line);
            }
            self.rules = board.rules();
            if self.question == Question::Best && !self.args.json {
                terminal::note_rules(self.rules);
            }
        }
        match self.question {
            Question::Best => self.best(board, line),
            Question::Analyze => self.analyze(board, line),
        }
    }

    #[inline(always)]
    fn best(&mut self, board: Board, line: Option<usize>) -> io::Result<()> {
        // Formatting would take longer than reading and answering the position.
        const INDICES: [&[u8; 2]; 9] =
            [b"0\n", b"1\n", b"2\n", b"3\n", b"4\n", b"5\n", b"6\n", b"7\n", b"8\n"];
        if self.is_plain
            && let Some(cell) = Position::from_board(board).and_then(Position::best_move)
        {
            return self.out.write_all(INDICES[cell.index()]);
        }
        self.best_of_any_kind(board, line)
    }

    fn best_of_any_kind(&mut self, board: Board, line: Option<usize>) -> io::Result<()> {
        let answer = self.solver.best(board);
        self.print(&answer, line, |asker| match answer.best_move() {
            _ if asker.args.json => terminal::write_json(&mut asker.out, &answer),
            None => asker.out.write_all(b"none\n"),
            Some(cell) => writeln!(asker.out, "{}", asker.cells.label(cell, board.rules().size())),
        })
    }

    fn analyze(&mut self, board: Board, line: Option<usize>) -> io::Result<()> {
        let analysis = self.solver.analyze(board);
        self.print(analysis.answer(), line, |asker| {
            if asker.args.json {
                return terminal::write_json(&mut asker.out, &analysis);
            }
            terminal::write_styled(
                &mut asker.out,
                &analyze::describe(&analysis, asker.args.cells),
            )?;
            line.map_or(Ok(()), |_| writeln!(asker.out))
        })?;
        let guessed =
            analysis.moves().iter().filter(|(_, evaluation)| evaluation.value().is_none()).count();
        if guessed > 0 && analysis.answer().evaluation().value().is_some() {
            self.note_unproven(
                &format!("{guessed} of the moves are unproven, and have estimates"),
                line,
            );
        }
        Ok(())
    }

    /// Prints an answer with `write`. One that took a search is not left waiting for the next.
    fn print(
        &mut self,
        answer: &Answer,
        line: Option<usize>,
        write: impl FnOnce(&mut Self) -> io::Result<()>,
    ) -> io::Result<()> {
        let searched = answer.method() != Method::Table;
        if searched {
            self.spinner.clear();
        }
        write(self)?;
        if searched {
            self.out.flush()?;
        }
        if let evaluation @ Evaluation::Estimate { .. } = answer.evaluation() {
            self.note_unproven(&format!("this answer is {evaluation}"), line);
        }
        Ok(())
    }

    fn note_unproven(&mut self, text: &str, line: Option<usize>) {
        self.unproven = true;
        match line {
            Some(line) => terminal::note(format_args!("line {line}: {text}")),
            None => terminal::note(text),
        }
    }

    #[cold]
    fn refuse(&mut self, problem: &Problem, line: Option<usize>) -> io::Result<()> {
        #[derive(Serialize)]
        struct Refusal<'a> {
            error: &'a str,
            line: usize,
            #[serde(skip_serializing_if = "Option::is_none")]
            column: Option<usize>,
        }

        self.bad_input = true;
        if self.args.json {
            let (line, column) = problem.location(line.unwrap_or(1));
            terminal::write_json(&mut self.out, &Refusal { error: &problem.cause, line, column })?;
        } else if line.is_some() {
            self.out.write_all(b"error\n")?;
        }
        self.out.flush()?;
        terminal::error(line.map_or_else(|| problem.cause.clone(), |line| problem.describe(line)));
        Ok(())
    }
}
