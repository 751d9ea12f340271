//! `noughts best` on a long file, beside awk printing ready answers from an associative array.

use std::{env, fs, path::Path, process::Command};

use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use fastrand::Rng;
use noughts::{Position, Side};

/// Loads `position,move` pairs, then answers each line below the header by its column `at`.
const AWK_PROGRAM: &str = r#"
    BEGIN { FS = ","; while ((getline row < answers) > 0) { split(row, f); best[f[1]] = f[2] } }
    NR > header { print best[$at] }"#;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Form {
    Canonical,
    Flat,
    /// Two columns: an id and the canonical form.
    Csv,
}

impl Form {
    fn write(self, position: Position) -> String {
        match self {
            Self::Flat => position.to_string()[..11].replace('/', ""),
            Self::Canonical | Self::Csv => position.to_string(),
        }
    }
}

/// Writes the files `questions` and `answers`, and returns the right output.
fn prepare(form: Form, lines: u64, folder: &Path) -> String {
    let pair = |position: Position| Some((form.write(position), position.best_move()?));
    let pairs: Vec<_> = Position::all(Side::X).filter_map(pair).collect();
    let answers: String = pairs.iter().map(|(text, best)| format!("{text},{best}\n")).collect();

    let mut questions = String::from(if form == Form::Csv { "id,position\n" } else { "" });
    let mut expected = String::new();
    let mut rng = Rng::with_seed(1);
    for id in 0..lines {
        let (text, best) = rng.choice(&pairs).unwrap();
        questions +=
            &if form == Form::Csv { format!("{id},{text}\n") } else { format!("{text}\n") };
        expected += &format!("{best}\n");
    }
    fs::write(folder.join("questions"), questions).unwrap();
    fs::write(folder.join("answers"), answers).unwrap();
    expected
}

fn stream(criterion: &mut Criterion) {
    let lines = if env::args().any(|arg| arg == "--bench") { 3_000_000 } else { 10_000 };
    let folder = tempfile::tempdir().unwrap();
    let output = folder.path().join("output");

    for form in [Form::Canonical, Form::Flat, Form::Csv] {
        let expected = prepare(form, lines, folder.path());
        let mut noughts = Command::new(env!("CARGO_BIN_EXE_noughts"));
        noughts.args(["best", "--file", "questions"]);
        let mut awk = Command::new("awk");
        let [header, at] =
            if form == Form::Csv { ["header=1", "at=2"] } else { ["header=0", "at=0"] };
        awk.env("LC_ALL", "C").args([
            "-v",
            "answers=answers",
            "-v",
            header,
            "-v",
            at,
            AWK_PROGRAM,
            "questions",
        ]);

        let mut group = criterion.benchmark_group(format!("stream_{form:?}").to_lowercase());
        group
            .sample_size(10)
            .sampling_mode(SamplingMode::Flat)
            .throughput(Throughput::Elements(lines));
        for (name, mut command) in [("noughts", noughts), ("awk", awk)] {
            command.current_dir(folder.path());
            let mut run = || {
                let status = command.stdout(fs::File::create(&output).unwrap()).status();
                assert!(status.unwrap().success());
            };
            run();
            assert!(fs::read_to_string(&output).unwrap() == expected, "{name} gave a wrong answer");
            group.bench_function(name, |bencher| bencher.iter(&mut run));
        }
    }
}

criterion_group!(benches, stream);
criterion_main!(benches);
