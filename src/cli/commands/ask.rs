//! `best` and `analyze`: one answer for each position.

use std::{
    io::{self, IsTerminal, Write},
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use crate::{
    Answer, Board, CellStyle, Digits, Evaluation, Method, Parser, Side, Solver,
    cli::input::{Columns, Kind, Problem, Records, Request, Role, Text},
};
use clap::Args;

use crate::cli::{
    args::{BudgetArgs, RuleArgs, SEARCH, option},
    dashes::unshield,
    exit::{Exit, Failure},
    terminal::{self, Complaints, Output, SearchSpinner},
};

#[derive(Args)]
pub struct AskArgs {
    /// A position such as XO./.X./..O, or `empty`. Without one, positions are read from standard input
    #[arg(value_parser = unshield)]
    pub position: Vec<String>,
    /// Play these moves first, from POSITION or the empty board: 4,0,8
    #[arg(long, value_name = "MOVES")]
    pub moves: Option<String>,
    /// Read positions from a file: a line each, a table, drawn grids, or a JSON array
    #[arg(long, conflicts_with_all = ["position", "moves"])]
    pub file: Option<PathBuf>,
    /// The kind of stream [default: detected]
    #[arg(long, value_name = "KIND", conflicts_with_all = ["position", "moves"])]
    pub input: Option<Kind>,
    /// Where a table or an object keeps the position and the side: position=obs,turn=3 or position=1-9
    #[arg(long, value_name = "ROLE=WHERE,…", conflicts_with_all = ["position", "moves"])]
    pub columns: Option<Columns>,
    /// The side to move
    #[arg(long, value_name = "x|o", value_parser = option("turn", |it| it.turn))]
    pub turn: Option<Side>,
    /// What numbers mean as cells, such as 0,1,2
    #[arg(long, value_name = "EMPTY,X,O", allow_hyphen_values = true, value_parser = option("digits", |it| it.digits))]
    pub digits: Option<Digits>,
    /// How moves are written: index (from 0), number (from 1), numpad, name (a1), rowcol (1,1) or rowcol0 [default: index]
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
    #[arg(long, value_name = "N", value_parser = option("depth", |it| it.depth), help_heading = SEARCH)]
    pub depth: Option<u32>,
    /// Exit with status 3 if an answer is not proven
    #[arg(long, help_heading = SEARCH)]
    pub require_proof: bool,
}

/// The most positions that are gathered to share the cores.
const MAX_BATCH: usize = 4096;

/// A record's position, and the line that it starts on.
type Question = (Result<Board, Problem>, usize);

/// Does `work` on each position, and calls `show` with the result, and the line that the position
/// starts on if it came in a stream.
pub fn run<R: Send>(
    args: &AskArgs,
    work: impl Fn(&Solver, Board) -> R + Sync,
    mut show: impl FnMut(&mut Asker, R, Option<usize>) -> io::Result<()>,
) -> Result<Exit, Failure> {
    Asker::new(args)?.run(work, |asker, _, result, line| show(asker, result, line), |_, _| Ok(()))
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
    pub solver: Solver,
    pub spinner: SearchSpinner,
    pub out: Output,
    interrupted: Arc<AtomicBool>,
    complaints: Complaints,
    bad_input: bool,
    pub unproven: bool,
}

impl<'a> Asker<'a> {
    pub fn new(args: &'a AskArgs) -> Result<Self, Failure> {
        let cells = args.cells.unwrap_or_default();
        // Without a size, the other rules can be checked only against each position.
        if args.rules.size.is_some() || args.rules.k.is_some_and(|k| k < 2) {
            args.rules.start(cells)?;
        }
        let (spinner, interrupted) = (SearchSpinner::default(), Arc::default());
        Ok(Self {
            args,
            cells,
            solver: spinner.watch_and_stop(args.budget.solver(args.depth), &interrupted),
            spinner,
            out: terminal::output(),
            interrupted,
            complaints: Complaints::default(),
            bad_input: false,
            unproven: false,
        })
    }

    /// After each good record of a stream, `in_bulk` may answer the plain positions that follow it.
    pub fn run<R: Send>(
        mut self,
        work: impl Fn(&Solver, Board) -> R + Sync,
        mut show: impl FnMut(&mut Self, Board, R, Option<usize>) -> io::Result<()>,
        mut in_bulk: impl FnMut(&mut Records, &mut Output) -> io::Result<()>,
    ) -> Result<Exit, Failure> {
        let mut show = |asker: &mut Self, board, result, line| {
            show(asker, board, result, line).and_then(|()| asker.end_if_interrupted())
        };
        let args = self.args;
        let parser = args.rules.parser().turn(args.turn).digits(args.digits);
        if args.position.is_empty() && args.moves.is_none() {
            let mut records = self.open(parser)?;
            let mut is_empty = true;
            while let Some(record) = records.next()? {
                let (board, line) = (record.board(), record.line());
                if self.is_shared(&board) {
                    let batch = self.gather((board, line), &mut records);
                    self.answer_together(&batch, &work, &mut show)?;
                } else if let Some(board) = self.accept(board, Some(line))? {
                    let mut answer = |asker: &mut Self, board, line| {
                        let result = work(&asker.solver, board);
                        show(asker, board, result, Some(line))
                    };
                    answer(&mut self, board, line)?;
                    in_bulk(&mut records, &mut self.out)?;
                    records.take_plain_positions(|position, line| {
                        answer(&mut self, parser.board(position), line)
                    })?;
                }
                is_empty = false;
            }
            if is_empty {
                terminal::note("the input has no positions");
            }
        } else if let Some(board) = self.accept(from_arguments(args, &parser, self.cells), None)? {
            let result = work(&self.solver, board);
            show(&mut self, board, result, None)?;
        }
        self.out.flush()?;
        self.complaints.finish();
        Ok(Exit::after(self.bad_input, self.unproven && args.require_proof))
    }

    fn end_if_interrupted(&mut self) -> io::Result<()> {
        if !self.interrupted.load(Ordering::Relaxed) {
            return Ok(());
        }
        self.out.flush()?;
        terminal::note("interrupted, so the last answer is only what was known by then");
        Err(io::ErrorKind::Interrupted.into())
    }

    fn is_shared(&self, board: &Result<Board, Problem>) -> bool {
        board.as_ref().is_ok_and(|board| self.solver.shares(board.rules()))
    }

    /// `first` and the records that have come after it, up to one that gains nothing by waiting.
    fn gather(&self, first: Question, records: &mut Records) -> Vec<Question> {
        let mut batch = vec![first];
        while batch.len() < MAX_BATCH
            && batch.last().is_some_and(|(board, _)| self.is_shared(board))
            && let Some(record) = records.next_if_arrived()
        {
            batch.push((record.board(), record.line()));
        }
        batch
    }

    fn answer_together<R: Send>(
        &mut self,
        batch: &[Question],
        work: &(impl Fn(&Solver, Board) -> R + Sync),
        show: &mut impl FnMut(&mut Self, Board, R, Option<usize>) -> io::Result<()>,
    ) -> io::Result<()> {
        self.solver.clone().each(
            batch,
            |solver, (board, _)| board.as_ref().ok().map(|&board| work(solver, board)),
            |(board, line), result| match self.accept(board.clone(), Some(*line))?.zip(result) {
                Some((board, result)) => show(self, board, result, Some(*line)),
                None => Ok(()),
            },
        )
    }

    fn open(&self, parser: Parser) -> Result<Records, Failure> {
        let AskArgs { file, input, columns, .. } = self.args;
        if file.is_none() && io::stdin().is_terminal() {
            terminal::note(
                "reading positions such as XO./.X./..O, one per line, until the input ends",
            );
        }
        let columns = columns.clone().unwrap_or_default();
        let request = Request { parser, kind: *input, columns, wanted: Role::Position };
        let records = Records::new(Text::open(file.as_deref(), self.out.clone())?, request)?;
        records.require_position()?;
        Ok(records)
    }

    /// The board, unless it is bad or its moves cannot be written, which is reported in its place.
    fn accept(
        &mut self,
        board: Result<Board, Problem>,
        line: Option<usize>,
    ) -> io::Result<Option<Board>> {
        let check = |board: Board| self.cells.check(board).map(|()| board);
        match board.and_then(|board| check(board).map_err(Problem::new)) {
            Ok(board) => {
                self.complaints.read_one();
                Ok(Some(board))
            }
            Err(problem) => self.refuse(&problem, line).map(|()| None),
        }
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

    /// Prints an error in the place of an answer.
    pub fn refuse(&mut self, problem: &Problem, line: Option<usize>) -> io::Result<()> {
        self.bad_input = true;
        if self.args.json {
            terminal::write_json(&mut self.out, &problem.refusal(line.unwrap_or(1)))?;
        } else if line.is_some() {
            self.out.write_all(b"error\n")?;
        }
        self.out.flush()?;
        match line {
            Some(line) => self.complaints.tell(problem, line),
            None => terminal::error(&problem.cause),
        }
        Ok(())
    }
}
