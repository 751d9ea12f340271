//! `best` and `analyze`: one answer for each position.

use std::{
    io::{self, IsTerminal, Write},
    path::{Path, PathBuf},
};

use clap::{Args, value_parser};
use noughts::{
    Answer, Board, CellStyle, Digits, Evaluation, Method, Parser, Rules, RulesError, Side, Solver,
};
use serde::Serialize;

use crate::{
    args::{BudgetArgs, RuleArgs, SEARCH},
    dashes::unshield,
    exit::{Exit, Failure},
    input::{Kind, Lines, Problem, Records},
    terminal::{self, Output, SearchSpinner},
};

#[derive(Args)]
pub struct AskArgs {
    /// A position such as XO./.X./..O, or `empty`. Without one, positions are read from standard input
    #[arg(value_parser = unshield)]
    pub position: Vec<String>,
    /// Play these moves first, from POSITION or the empty board: 4,0,8
    #[arg(long, value_name = "MOVES")]
    pub moves: Option<String>,
    /// Read positions from a file: a line each, a table, or drawn grids
    #[arg(long, conflicts_with_all = ["position", "moves"])]
    pub file: Option<PathBuf>,
    /// The kind of stream [default: detected]
    #[arg(long, value_name = "KIND", conflicts_with_all = ["position", "moves"])]
    pub input: Option<Kind>,
    /// The side to move
    #[arg(long, value_name = "x|o")]
    pub turn: Option<Side>,
    /// What numbers mean as cells, such as 0,1,2
    #[arg(long, value_name = "EMPTY,X,O", allow_hyphen_values = true)]
    pub digits: Option<Digits>,
    /// How moves are written: index (from 0), number (from 1), numpad or name (a1) [default: index]
    #[arg(long, value_name = "STYLE")]
    pub cells: Option<CellStyle>,
    /// Print one JSON object per position
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub rules: RuleArgs,
    #[command(flatten)]
    pub budget: BudgetArgs,
    /// Look only N plies ahead, on any board, without the tables
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..), help_heading = SEARCH)]
    pub depth: Option<u32>,
    /// Exit with status 3 if an answer is not proven
    #[arg(long, help_heading = SEARCH)]
    pub require_proof: bool,
}

pub fn run(
    args: &AskArgs,
    mut answer: impl FnMut(&mut Asker, Board, Option<usize>) -> io::Result<()>,
) -> Result<Exit, Failure> {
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
        cells,
        is_plain: cells == CellStyle::Index && !args.json && args.depth.is_none(),
        solver: spinner.watch(args.budget.solver(args.depth)),
        spinner,
        out: terminal::output(),
        rules: Rules::CLASSIC,
        bad_input: false,
        unproven: false,
    };

    let mut respond =
        |asker: &mut Asker, board: Result<Board, Problem>, line: Option<usize>| match board
            .and_then(|board| asker.check(board))
        {
            Ok(board) => answer(asker, board, line),
            Err(problem) => asker.refuse(&problem, line),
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
            respond(&mut asker, board, Some(records.line()))?;
            is_empty = false;
        }
        if is_empty {
            terminal::note("the input has no positions");
        }
    } else {
        respond(&mut asker, from_arguments(args, &parser, cells), None)?;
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

pub struct Asker<'a> {
    pub args: &'a AskArgs,
    pub cells: CellStyle,
    /// No flag changes a 3x3 answer from the table's move as an index.
    pub is_plain: bool,
    pub solver: Solver,
    spinner: SearchSpinner,
    pub out: Output,
    /// Those of the last position.
    rules: Rules,
    bad_input: bool,
    unproven: bool,
}

impl Asker<'_> {
    #[inline(always)]
    fn check(&mut self, board: Board) -> Result<Board, Problem> {
        if board.rules() != self.rules {
            self.cells.check(board.rules().size()).map_err(Problem::new)?;
            self.rules = board.rules();
        }
        Ok(board)
    }

    /// Prints an answer with `write`. One that took a search is not left waiting for the next.
    pub fn print(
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

    pub fn note_unproven(&mut self, text: &str, line: Option<usize>) {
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
