//! `noughts best` on a long file, beside awk printing ready answers from an associative array.

use std::{env, fs, path::Path, process::Command, time::Duration};

use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use fastrand::Rng;
use noughts::{Position, Side};

/// Loads `position:move` pairs, then answers each line below the header by its `KEY`.
const AWK_PROGRAM: &str = r#"
    BEGIN { FS = ","; while ((getline row < "answers") > 0) { n = split(row, f, ":"); best[substr(row, 1, length(row) - 2)] = f[n] } }
    NR > HEADER { print best[KEY] }"#;

struct Form {
    name: &'static str,
    flags: &'static [&'static str],
    header: &'static str,
    write: fn(Position) -> String,
    /// The line for a position that is written so, given the line's number.
    line: fn(&str, u64) -> String,
    /// The written position, as awk finds it in a line.
    awk_key: &'static str,
}

const LINES: Form = Form {
    name: "canonical",
    flags: &[],
    header: "",
    write: |position| position.to_string(),
    line: |text, _| text.to_owned(),
    awk_key: "$0",
};

const FORMS: [Form; 7] = [
    LINES,
    Form { name: "flat", write: |position| cells(position, [".", "X", "O"], ""), ..LINES },
    Form { name: "underscores", write: |position| cells(position, ["_", "X", "O"], ""), ..LINES },
    Form {
        name: "digits",
        flags: &["--digits", "0,1,2"],
        write: |position| cells(position, ["0", "1", "2"], ""),
        ..LINES
    },
    Form {
        name: "csv",
        header: "id,position\n",
        line: |text, id| format!("{id},{text}"),
        awk_key: "$2",
        ..LINES
    },
    Form {
        name: "cell_columns",
        header: "TL,TM,TR,ML,MM,MR,BL,BM,BR,class\n",
        write: |position| cells(position, ["b", "x", "o"], ","),
        line: |text, id| format!("{text},{}", id % 3 == 0),
        awk_key: "substr($0, 1, 17)",
        ..LINES
    },
    Form {
        name: "json",
        write: |position| format!(r#"{{"board":"{}"}}"#, cells(position, [".", "X", "O"], "")),
        ..LINES
    },
];

fn cells(position: Position, [empty, x, o]: [&str; 3], between: &str) -> String {
    let symbol =
        |cell| position.mark_at(cell).map_or(empty, |side| if side == Side::X { x } else { o });
    Position::SIZE.cells().iter().map(symbol).collect::<Vec<_>>().join(between)
}

/// Writes the files `questions` and `answers`, and returns the right output.
fn prepare(form: &Form, lines: u64, folder: &Path) -> String {
    let pair = |position: Position| Some(((form.write)(position), position.best_move()?));
    let pairs: Vec<_> = Position::all(Side::X).filter_map(pair).collect();
    let answers: String = pairs.iter().map(|(text, best)| format!("{text}:{best}\n")).collect();

    let mut questions = String::from(form.header);
    let mut expected = String::new();
    let mut rng = Rng::with_seed(1);
    for id in 0..lines {
        let (text, best) = rng.choice(&pairs).unwrap();
        questions += &((form.line)(text, id) + "\n");
        expected += &format!("{best}\n");
    }
    fs::write(folder.join("questions"), questions).unwrap();
    fs::write(folder.join("answers"), answers).unwrap();
    expected
}

fn engines(form: &Form) -> [(&'static str, Command); 2] {
    let mut best = Command::new(env!("CARGO_BIN_EXE_noughts"));
    best.args(["best", "--file", "questions"]).args(form.flags);
    let header = form.header.lines().count().to_string();
    let program = AWK_PROGRAM.replace("HEADER", &header).replace("KEY", form.awk_key);
    let mut awk = Command::new("awk");
    awk.env("LC_ALL", "C").args([&program, "questions"]);

    [("noughts", best), ("awk", awk)]
}

fn stream(criterion: &mut Criterion) {
    let lines = if env::args().any(|arg| arg == "--bench") { 1_000_000 } else { 10_000 };
    let folder = tempfile::tempdir().unwrap();
    let output = folder.path().join("output");

    for form in &FORMS {
        let expected = prepare(form, lines, folder.path());
        let mut group = criterion.benchmark_group(format!("stream_{}", form.name));
        group.sample_size(10).sampling_mode(SamplingMode::Flat);
        group.warm_up_time(Duration::from_millis(100)).measurement_time(Duration::from_secs(1));
        group.throughput(Throughput::Elements(lines));
        for (name, mut command) in engines(form) {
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
