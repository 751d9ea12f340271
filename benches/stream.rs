//! `noughts best` on a long file, beside awk printing ready answers from an associative array.

use std::{env, fs, process::Command};

use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use fastrand::Rng;
use noughts::{Position, Rules, Side, Table};

const AWK_PROGRAM: &str = "BEGIN { while ((getline row < answers) > 0) { split(row, f, \",\"); best[f[1]] = f[2] } } { print best[$0] }";

fn stream(criterion: &mut Criterion) {
    let lines = if env::args().any(|arg| arg == "--bench") { 3_000_000 } else { 10_000 };
    let all =
        Table::solve(Rules::CLASSIC).unwrap().positions(Side::X).filter_map(Position::from_board);
    let positions: Vec<Position> = all.filter(|position| position.best_move().is_some()).collect();
    let folder = tempfile::tempdir().unwrap();
    let [questions, answers, output] =
        ["questions", "answers", "output"].map(|name| folder.path().join(name));

    let canonical: fn(&Position) -> String = Position::to_string;
    for (form, write) in
        [("canonical", canonical), ("flat", |position| position.to_string()[..11].replace('/', ""))]
    {
        let table: Vec<(String, String)> =
            positions.iter().map(|p| (write(p), p.best_move().unwrap().to_string())).collect();
        let mut rng = Rng::with_seed(1);
        let rows: Vec<_> = (0..lines).map(|_| rng.choice(&table).unwrap()).collect();
        let expected: String = rows.iter().flat_map(|(_, best)| [best, "\n"]).collect();
        fs::write(&questions, rows.iter().flat_map(|(text, _)| [text, "\n"]).collect::<String>())
            .unwrap();
        fs::write(
            &answers,
            table.iter().flat_map(|(text, best)| [text, ",", best, "\n"]).collect::<String>(),
        )
        .unwrap();

        let mut noughts = Command::new(env!("CARGO_BIN_EXE_noughts"));
        noughts.args(["best", "--file"]).arg(&questions);
        let mut awk = Command::new("awk");
        awk.env("LC_ALL", "C")
            .arg("-v")
            .arg(format!("answers={}", answers.display()))
            .arg(AWK_PROGRAM)
            .arg(&questions);

        let mut group = criterion.benchmark_group(format!("stream_{form}"));
        group
            .sample_size(10)
            .sampling_mode(SamplingMode::Flat)
            .throughput(Throughput::Elements(lines));
        for (name, mut command) in [("noughts", noughts), ("awk", awk)] {
            let mut run = || {
                assert!(
                    command.stdout(fs::File::create(&output).unwrap()).status().unwrap().success()
                )
            };
            run();
            assert!(fs::read_to_string(&output).unwrap() == expected, "{name} gave a wrong answer");
            group.bench_function(name, |bencher| bencher.iter(&mut run));
        }
    }
}

criterion_group!(benches, stream);
criterion_main!(benches);
