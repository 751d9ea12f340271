//! What `best` and `analyze` share: one answer or one error for each position, in order.

use std::io::{self, Write};

use crate::{
    Answer, Board, CellStyle, Evaluation, Method, Solver,
    cli::{
        args::{BudgetArgs, SEARCH, option},
        exit::{Exit, Failure},
        input::{PositionArgs, Problem, Question, Questions, Records},
        terminal::{self, Complaints, Output, SearchSpinner},
    },
};

/// The most positions that are gathered to share the cores.
const MAX_BATCH: usize = 4096;

#[derive(clap::Args)]
pub struct AskArgs {
    /// Print one JSON object per position
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub source: PositionArgs,
    #[command(flatten)]
    pub budget: BudgetArgs,
    /// Look only N plies ahead, on any board, without the tables
    #[arg(long, value_name = "N", value_parser = option("depth", |it| it.depth), help_heading = SEARCH)]
    pub depth: Option<u32>,
    /// Exit with status 3 if an answer is not proven
    #[arg(long, help_heading = SEARCH)]
    pub require_proof: bool,
}

pub struct Asker<'a> {
    pub args: &'a AskArgs,
    pub cells: CellStyle,
    pub solver: Solver,
    pub spinner: SearchSpinner,
    pub questions: Questions,
    complaints: Complaints,
    /// Refuses a board whose cells have no names.
    pub prints_names: bool,
    pub unproven: bool,
}

impl<'a> Asker<'a> {
    pub fn new(args: &'a AskArgs) -> Result<Self, Failure> {
        let spinner = SearchSpinner::default();
        Ok(Self {
            args,
            cells: args.source.cells.unwrap_or_default(),
            solver: spinner.watch_and_stop(args.budget.solver(args.depth)),
            spinner,
            questions: args.source.questions()?,
            complaints: Complaints::default(),
            prints_names: false,
            unproven: false,
        })
    }

    /// Does `work` on the next position, and says whether there was one. `show` gets the result, and
    /// the position's line in a stream. If it takes a search, those that have come after it are
    /// answered too, so that they share the cores.
    pub fn answer_next<R: Send>(
        &mut self,
        work: &(impl Fn(&Solver, Board) -> R + Sync),
        show: &mut impl FnMut(&mut Self, R, Option<usize>) -> io::Result<()>,
    ) -> Result<bool, Failure> {
        let Some(first) = self.questions.next().transpose()? else { return Ok(false) };
        let (cells, prints_names) = (self.cells, self.prints_names);
        let work = |solver: &Solver, question: &Question| {
            let board = question.board.clone()?;
            cells.check(board).map_err(Problem::new)?;
            if prints_names {
                CellStyle::Name.check(board)?;
            }
            Ok(work(solver, board))
        };
        let mut show = |asker: &mut Self, line, result: Result<R, Problem>| match result {
            Ok(result) => {
                asker.complaints.read_one();
                show(asker, result, line).and_then(|()| asker.end_if_interrupted())
            }
            Err(problem) => asker.refuse(&problem, line),
        };
        if !self.is_shared(&first) {
            let result = work(&self.solver, &first);
            show(self, first.line, result)?;
            return Ok(true);
        }

        let mut batch = vec![first];
        while batch.len() < MAX_BATCH
            && batch.last().is_some_and(|last| self.is_shared(last))
            && self.questions.records.as_ref().is_some_and(Records::has_arrived)
            && let Some(question) = self.questions.next()
        {
            batch.push(question?);
        }
        self.solver
            .clone()
            .each(&batch, work, |question, result| show(self, question.line, result))?;
        Ok(true)
    }

    pub fn finish(mut self) -> Result<Exit, Failure> {
        let Complaints { has_read_one, has_refused, .. } = self.complaints;
        if !has_read_one && !has_refused {
            terminal::note("the input has no positions");
        }
        self.complaints.finish();
        // The run is over, and freeing a large table entry by entry would only delay its end.
        std::mem::forget(self.solver);
        Ok(Exit::after(has_refused, self.unproven && self.args.require_proof))
    }

    fn is_shared(&self, question: &Question) -> bool {
        question.board.as_ref().is_ok_and(|board| self.solver.shares(board.rules()))
    }

    fn end_if_interrupted(&self) -> io::Result<()> {
        if !self.solver.is_stopped() {
            return Ok(());
        }
        terminal::note("interrupted, so the last answer is only what was known by then");
        Err(io::ErrorKind::Interrupted.into())
    }

    /// Prints an answer with `write`. One that took a search is not left waiting for the next.
    pub fn print(
        &mut self,
        answer: &Answer,
        line: Option<usize>,
        write: impl FnOnce() -> io::Result<()>,
    ) -> io::Result<()> {
        let searched = answer.method() != Method::Table;
        if searched {
            self.spinner.clear();
        }
        write()?;
        if searched {
            Output.flush()?;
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
        if line.is_some() && !self.args.json {
            Output.write_all(b"error\n")?;
        }
        self.complaints.refuse(problem, line, self.args.json)
    }
}
