//! Reviews each game as it arrives, and prints it or adds it to the totals.

use std::{
    collections::BTreeMap,
    io::{self, Write},
};

use noughts::{
    ReplyReader, Solver, Table,
    explain::{Review, Totals},
    records::{Problem, quoted},
};
use serde::Serialize;

use super::{
    ReviewArgs, describe,
    games::{self, Game},
};
use crate::{
    exit::{Exit, Failure},
    terminal::{self, Complaints, Output, SearchSpinner},
};

pub struct Reviewer<'a> {
    args: &'a ReviewArgs,
    reader: ReplyReader,
    solver: Solver,
    spinner: SearchSpinner,
    out: Output,
    complaints: Complaints,
    bad_input: bool,
    everyone: Totals,
    by_name: BTreeMap<String, Totals>,
}

impl<'a> Reviewer<'a> {
    pub fn new(args: &'a ReviewArgs, out: Output) -> Result<Self, Failure> {
        let spinner = SearchSpinner::default();
        Ok(Self {
            args,
            reader: args.extract.reader(args.cells)?,
            solver: spinner.watch(args.budget.solver(None)),
            spinner,
            out,
            complaints: Complaints::default(),
            bad_input: false,
            everyone: Totals::default(),
            by_name: BTreeMap::new(),
        })
    }

    pub fn take(&mut self, game: Game) -> io::Result<()> {
        let (start, replies) = match &game.play {
            Ok(play) => play,
            Err(problem) => return self.refuse(problem, game.line),
        };
        let review = self
            .solver
            .review_replies(*start, replies, |reply, board| reply.read(&self.reader, board));
        self.spinner.clear();
        if let Err(problem) = games::check_turns(replies, &review) {
            return self.refuse(&problem, game.line);
        }
        self.complaints.read_one();

        for (attempt, reply) in review.attempts.iter().zip(replies) {
            self.everyone.count(attempt);
            if let Some(name) = reply.player(attempt.side()) {
                self.by_name.entry(name.clone()).or_default().count(attempt);
            }
        }
        if self.args.by.is_empty() {
            self.print(&game, &review)?;
        }
        // A review that took a search is not left waiting for the next.
        if start.rules().size().area() > Table::MAX_CELLS {
            self.out.flush()?;
        }
        Ok(())
    }

    fn print(&mut self, game: &Game, review: &Review) -> io::Result<()> {
        #[derive(Serialize)]
        struct Located<'a> {
            #[serde(skip_serializing_if = "Option::is_none")]
            line: Option<usize>,
            #[serde(skip_serializing_if = "Option::is_none")]
            game: Option<&'a String>,
            #[serde(flatten)]
            review: &'a Review,
        }

        if self.args.json {
            let located = Located { line: game.line, game: game.id.as_ref(), review };
            return terminal::write_json(&mut self.out, &located);
        }
        let heading = match (&game.id, game.line) {
            (Some(id), Some(line)) => format!("Game {}, line {line}: ", quoted(id)),
            (None, Some(line)) => format!("Line {line}: "),
            (_, None) => String::new(),
        };
        terminal::write_styled(&mut self.out, &describe::game(&heading, review, self.args.cells))?;
        game.line.map_or(Ok(()), |_| writeln!(self.out))
    }

    fn refuse(&mut self, problem: &Problem, line: Option<usize>) -> io::Result<()> {
        self.bad_input = true;
        if self.args.json && self.args.by.is_empty() {
            terminal::write_json(&mut self.out, &problem.refusal(line.unwrap_or(1)))?;
        }
        self.out.flush()?;
        match line {
            Some(line) => self.complaints.tell(problem, line),
            None => terminal::error(&problem.cause),
        }
        Ok(())
    }

    pub fn finish(mut self) -> io::Result<Exit> {
        if !self.args.by.is_empty() {
            self.print_totals()?;
        }
        self.out.flush()?;
        self.complaints.finish();

        let Totals { moves, illegal, unproven, .. } = self.everyone;
        if moves + illegal == 0 && !self.bad_input {
            terminal::note("the input has no moves");
        }
        if illegal > 0 {
            terminal::note(format_args!(
                "{illegal} of {} moves, read as --cells {}, could not be played",
                moves + illegal,
                self.args.cells
            ));
        }
        if unproven > 0 {
            terminal::note(format_args!(
                "{unproven} of {moves} moves could not be judged; a larger --time or --nodes may prove more"
            ));
        }
        Ok(Exit::after(self.bad_input, false))
    }

    /// The most accurate come first.
    fn print_totals(&mut self) -> io::Result<()> {
        #[derive(Serialize)]
        struct Named {
            name: String,
            #[serde(flatten)]
            totals: Totals,
        }

        let mut players = Vec::from_iter(std::mem::take(&mut self.by_name));
        let accuracy = |totals: &Totals| totals.accuracy().unwrap_or(-1.0);
        players.sort_by(|(_, a), (_, b)| accuracy(b).total_cmp(&accuracy(a)));
        if !self.args.json {
            return terminal::write_styled(&mut self.out, &describe::totals(&players));
        }
        players.into_iter().try_for_each(|(name, totals)| {
            terminal::write_json(&mut self.out, &Named { name, totals })
        })
    }
}
