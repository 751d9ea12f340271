//! `bench`: a fixed suite, to compare machines and versions.

use std::{
    hint::black_box,
    io::Write,
    num::NonZeroUsize,
    thread,
    time::{Duration, Instant},
};

use crate::{Board, Budget, Method, Position, Rules, Side, Solver, Table, Value};
use serde_json::json;

use crate::cli::{
    exit::{Exit, Failure},
    terminal,
};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  noughts bench            the whole suite, in about ten seconds
  noughts bench prove      only the proofs

A wrong answer is status 3. A proof on one thread visits the same number of nodes on every machine.")]
pub struct BenchArgs {
    /// Run only the tasks whose names contain this
    filter: Option<String>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// Width, height and k.
type Game = (usize, usize, usize);

#[derive(Clone, Copy)]
enum Task {
    /// Looks up every 3x3 position, many times over.
    Lookups,
    /// Solves a game's table several times. The number is that of its won positions.
    Solve(Game, u64),
    /// Proves the value of the empty board.
    Prove(Game, Value),
    ProveOnAllCores(Game, Value),
}

const SUITE: [Task; 11] = [
    Task::Lookups,
    Task::Solve((4, 4, 3), 3_199_406),
    Task::Solve((4, 4, 4), 2_730_266),
    Task::Prove((5, 5, 4), Value::Draw),
    Task::Prove((6, 5, 4), Value::Win),
    Task::Prove((8, 4, 4), Value::Draw),
    Task::Prove((9, 4, 4), Value::Win),
    Task::Prove((7, 7, 5), Value::Draw),
    Task::Prove((9, 6, 5), Value::Draw),
    Task::Prove((11, 5, 5), Value::Draw),
    Task::ProveOnAllCores((8, 7, 5), Value::Draw),
];

const LOOKUP_ROUNDS: u64 = 50_000;
const WON_ON_3X3: u64 = 2_836;
const SOLVE_ROUNDS: usize = 20;
const PROOF_MEMORY: usize = 256 << 20;

struct Measurement {
    time: Duration,
    /// Positions looked up, solved or searched.
    nodes: u64,
    is_right: bool,
}

impl Task {
    fn name(self) -> String {
        match self {
            Self::Lookups => "look up 3x3".into(),
            Self::Solve((width, height, k), _) => format!("solve {width}x{height} k={k}"),
            Self::Prove((width, height, k), _) => format!("prove {width}x{height} k={k}"),
            Self::ProveOnAllCores(game, value) => Self::Prove(game, value).name() + " on all cores",
        }
    }

    fn measure(self) -> Measurement {
        match self {
            Self::Lookups => look_up(),
            Self::Solve(game, won) => solve(rules(game), won),
            Self::Prove(game, value) => prove(rules(game), value, Budget::new().nodes(u64::MAX)),
            Self::ProveOnAllCores(game, value) => {
                prove(rules(game), value, Budget::new().time(Duration::MAX).threads(cores()))
            }
        }
    }
}

pub fn run(args: &BenchArgs) -> Result<Exit, Failure> {
    let filter = args.filter.as_deref().unwrap_or_default();
    let tasks: Vec<Task> = SUITE.into_iter().filter(|task| task.name().contains(filter)).collect();
    if tasks.is_empty() {
        let names = SUITE.map(Task::name).join(", ");
        return Err(Failure::usage(format!(
            "no task's name contains {filter:?}; there are: {names}"
        )));
    }

    let mut out = terminal::output();
    let (mut rows, mut total, mut is_all_right) = (Vec::new(), 0.0, true);
    if !args.json {
        writeln!(out, "{:<28}{:>9}{:>12}  answer", "task", "seconds", "nodes")?;
    }
    for task in tasks {
        out.flush()?;
        let (name, Measurement { time, nodes, is_right }) = (task.name(), task.measure());
        let seconds = time.as_secs_f64();
        total += seconds;
        is_all_right &= is_right;
        if args.json {
            rows.push(
                json!({"name": name, "seconds": seconds, "nodes": nodes, "correct": is_right}),
            );
        } else {
            let answer = if is_right { "correct" } else { "WRONG" };
            writeln!(out, "{name:<28}{seconds:>9.3}{nodes:>12}  {answer}")?;
        }
    }
    let (version, cores) = (env!("CARGO_PKG_VERSION"), cores());
    if args.json {
        let report = json!({"version": version, "cores": cores, "seconds": total, "tasks": rows});
        terminal::write_json(&mut out, &report)?;
    } else {
        writeln!(out, "{:<28}{total:>9.3}\n\nnoughts {version}, cores: {cores}", "total")?;
    }
    out.flush()?;
    Ok(Exit::after(false, !is_all_right))
}

fn rules((width, height, k): Game) -> Rules {
    Rules::new(width, height, k).expect("the suite's games exist")
}

fn cores() -> usize {
    thread::available_parallelism().map_or(1, NonZeroUsize::get)
}

fn look_up() -> Measurement {
    let positions: Vec<Position> = Position::all(Side::X).collect();
    let is_won = |position: &&Position| position.outcome().value() == Value::Win;
    let started = Instant::now();
    let won: usize =
        (0..LOOKUP_ROUNDS).map(|_| black_box(&positions).iter().filter(is_won).count()).sum();
    Measurement {
        time: started.elapsed(),
        nodes: LOOKUP_ROUNDS * positions.len() as u64,
        is_right: won as u64 == LOOKUP_ROUNDS * WON_ON_3X3,
    }
}

fn solve(rules: Rules, won: u64) -> Measurement {
    let solve = || Table::solve_with_threads(rules, NonZeroUsize::MIN).expect("the board is small");
    let started = Instant::now();
    let table = (1..SOLVE_ROUNDS).fold(solve(), |_, _| black_box(solve()));
    let time = started.elapsed();
    let counts = table.stats(Side::X).total;
    Measurement { time, nodes: SOLVE_ROUNDS as u64 * counts.positions, is_right: counts.win == won }
}

fn prove(rules: Rules, value: Value, budget: Budget) -> Measurement {
    let solver = Solver::new().budget(budget.memory(PROOF_MEMORY));
    let started = Instant::now();
    let answer = solver.best(Board::new(rules, Side::X));
    Measurement {
        time: started.elapsed(),
        nodes: if let Method::Search { nodes, .. } = answer.method() { nodes } else { 0 },
        is_right: answer.evaluation().value() == Some(value),
    }
}
