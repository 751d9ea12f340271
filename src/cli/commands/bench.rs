//! `bench`: a fixed suite, to compare machines and versions.

use std::{
    hint::black_box,
    io::Write,
    num::NonZeroUsize,
    thread,
    time::{Duration, Instant},
};

use serde_json::json;

use crate::{
    Board, Budget, Method, Position, Rules, Side, Solver, Table, Value,
    cli::{
        exit::{Exit, Failure},
        terminal::{self, Output},
    },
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

/// Games whose tables are solved, as width, height and k, and their numbers of won positions.
const TABLES: [([usize; 3], u64); 2] = [([4, 4, 3], 3_199_406), ([4, 4, 4], 2_730_266)];

/// Games whose empty boards are proven, and their values. The last gets all the cores.
const PROOFS: [([usize; 3], Value); 8] = [
    ([5, 5, 4], Value::Draw),
    ([6, 5, 4], Value::Win),
    ([8, 4, 4], Value::Draw),
    ([9, 4, 4], Value::Win),
    ([7, 7, 5], Value::Draw),
    ([9, 6, 5], Value::Draw),
    ([11, 5, 5], Value::Draw),
    ([8, 7, 5], Value::Draw),
];

const LOOKUP_ROUNDS: u64 = 50_000;
const WON_ON_3X3: u64 = 2_836;
const SOLVE_ROUNDS: u64 = 20;
const PROOF_MEMORY: usize = 256 << 20;

/// The time, the positions that were looked up, solved or searched, and whether the answer is right.
type Measurement = (Duration, u64, bool);

type Task = (String, Box<dyn Fn() -> Measurement>);

fn suite(cores: usize) -> Vec<Task> {
    let game = |[width, height, k]: [usize; 3]| {
        (format!("{width}x{height} k={k}"), Rules::new(width, height, k).expect("the game exists"))
    };
    let mut tasks: Vec<Task> = vec![("look up 3x3".into(), Box::new(look_up))];
    for ((name, rules), won) in TABLES.map(|(size, won)| (game(size), won)) {
        tasks.push((format!("solve {name}"), Box::new(move || solve(rules, won))));
    }
    for (number, ((name, rules), value)) in (1..).zip(PROOFS.map(|(size, it)| (game(size), it))) {
        let (remark, budget) = match number == PROOFS.len() {
            true => (" on all cores", Budget::new().time(Duration::MAX).threads(cores)),
            false => ("", Budget::new().nodes(u64::MAX)),
        };
        tasks
            .push((format!("prove {name}{remark}"), Box::new(move || prove(rules, value, budget))));
    }
    tasks
}

pub fn run(args: &BenchArgs) -> Result<Exit, Failure> {
    let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
    let (mut tasks, filter) = (suite(cores), args.filter.as_deref().unwrap_or_default());
    let names = Vec::from_iter(tasks.iter().map(|(name, _)| name.as_str())).join(", ");
    tasks.retain(|(name, _)| name.contains(filter));
    if tasks.is_empty() {
        return Err(Failure::usage(format!(
            "no task's name contains {filter:?}; there are: {names}"
        )));
    }

    let (mut rows, mut total) = (Vec::new(), 0.0);
    if !args.json {
        writeln!(Output, "{:<28}{:>9}{:>12}  answer", "task", "seconds", "nodes")?;
    }
    for (name, measure) in tasks {
        Output.flush()?;
        let (time, nodes, is_right) = measure();
        let (seconds, answer) = (time.as_secs_f64(), if is_right { "correct" } else { "WRONG" });
        total += seconds;
        if !args.json {
            writeln!(Output, "{name:<28}{seconds:>9.3}{nodes:>12}  {answer}")?;
        }
        rows.push(json!({"name": name, "seconds": seconds, "nodes": nodes, "correct": is_right}));
    }
    let version = env!("CARGO_PKG_VERSION");
    if args.json {
        let report = json!({"version": version, "cores": cores, "seconds": total, "tasks": rows});
        terminal::write_json(&report)?;
    } else {
        writeln!(Output, "{:<28}{total:>9.3}\n\nnoughts {version}, cores: {cores}", "total")?;
    }
    Ok(Exit::after(false, rows.iter().any(|row| row["correct"] == false)))
}

fn look_up() -> Measurement {
    let positions: Vec<Position> = Position::all(Side::X).collect();
    let is_won = |position: &&Position| position.outcome().value() == Value::Win;
    let started = Instant::now();
    let won: usize =
        (0..LOOKUP_ROUNDS).map(|_| black_box(&positions).iter().filter(is_won).count()).sum();
    let nodes = LOOKUP_ROUNDS * positions.len() as u64;
    (started.elapsed(), nodes, won as u64 == LOOKUP_ROUNDS * WON_ON_3X3)
}

fn solve(rules: Rules, won: u64) -> Measurement {
    let solve = || Table::solve_with_threads(rules, NonZeroUsize::MIN).expect("the board is small");
    let started = Instant::now();
    let table = (1..SOLVE_ROUNDS).fold(solve(), |_, _| black_box(solve()));
    let (time, counts) = (started.elapsed(), table.stats(Side::X).total);
    (time, SOLVE_ROUNDS * counts.positions, counts.win == won)
}

fn prove(rules: Rules, value: Value, budget: Budget) -> Measurement {
    let solver = Solver::new().budget(budget.memory(PROOF_MEMORY));
    let started = Instant::now();
    let answer = solver.best(Board::new(rules, Side::X));
    let nodes = if let Method::Search { nodes } = answer.method() { nodes } else { 0 };
    (started.elapsed(), nodes, answer.evaluation().value() == Some(value))
}
