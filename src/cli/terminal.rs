//! Standard output for answers, and standard error for messages and progress.

use std::{
    cell::RefCell,
    fmt::{Arguments, Display},
    io::{self, BufWriter, IsTerminal, Stdout, Write},
    sync::{Arc, Mutex, MutexGuard, Once, PoisonError, atomic::Ordering::Relaxed},
    time::Duration,
};

use anstyle::{AnsiColor, Style};
use indicatif::{HumanCount, ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;

use crate::{Rules, Solver, cli::exit, cli::input::Problem};

thread_local! {
    static BUFFER: RefCell<BufWriter<Stdout>> = BufWriter::with_capacity(64 << 10, io::stdout()).into();
}

/// Buffered standard output. It is flushed before a message, before a wait for input, and at the end.
pub struct Output;

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        BUFFER.with_borrow_mut(|buffer| buffer.write(bytes))
    }

    fn write_fmt(&mut self, text: Arguments) -> io::Result<()> {
        BUFFER.with_borrow_mut(|buffer| buffer.write_fmt(text))
    }

    fn flush(&mut self) -> io::Result<()> {
        BUFFER.with_borrow_mut(Write::flush)
    }
}

/// Writes text with styles in it, which are dropped unless colour is wanted.
pub fn write_styled(text: &str) -> io::Result<()> {
    match anstream::AutoStream::choice(&io::stdout()) {
        anstream::ColorChoice::Never => write!(Output, "{}", anstream::adapter::strip_str(text)),
        _ => Output.flush().and_then(|()| anstream::stdout().write_all(text.as_bytes())),
    }
}

pub fn write_json(value: &impl Serialize) -> io::Result<()> {
    BUFFER.with_borrow_mut(|buffer| serde_json::to_writer(buffer, value))?;
    Output.write_all(b"\n")
}

fn message(label: &str, style: Style, text: impl Display) {
    // What cannot be written stays buffered, so the writer meets the same error itself.
    let _ = Output.flush();
    // With standard error closed there is nowhere to complain, and the answers still matter.
    let _ = anstream::stderr().write_all(format!("{style}{label}:{style:#} {text}\n").as_bytes());
}

pub fn error(text: impl Display) {
    message("error", AnsiColor::Red.on_default().bold(), text);
}

pub fn note(text: impl Display) {
    message("note", Style::new().bold(), text);
}

/// Reports bad records. Until one record is good, the fault is likely the whole file's, so the
/// same advice is given only once.
#[derive(Default)]
pub struct Complaints {
    pub has_read_one: bool,
    pub has_refused: bool,
    advice_given: Vec<&'static str>,
    left_out: usize,
}

impl Complaints {
    pub fn tell(&mut self, problem: &Problem, line: usize) {
        self.has_refused = true;
        match problem.remedy.filter(|_| !self.has_read_one) {
            Some(advice) if self.advice_given.contains(&advice) => self.left_out += 1,
            advice => {
                self.advice_given.extend(advice);
                error(problem.describe(line));
            }
        }
    }

    /// Reports a bad record, or a bad argument if there is no line. With `json`, the error also
    /// takes the place of its answer.
    pub fn refuse(&mut self, problem: &Problem, line: Option<usize>, json: bool) -> io::Result<()> {
        self.has_refused = true;
        if json {
            write_json(&problem.refusal(line.unwrap_or(1)))?;
        }
        Output.flush()?;
        match line {
            Some(line) => self.tell(problem, line),
            None => error(&problem.cause),
        }
        Ok(())
    }

    pub fn read_one(&mut self) {
        self.has_read_one = true;
        self.finish();
    }

    pub fn finish(&mut self) {
        if self.left_out > 0 {
            note(format_args!("the same goes for {} more", std::mem::take(&mut self.left_out)));
        }
    }
}

/// Tells a person the rules where the output has no room for them.
pub fn note_rules(rules: Rules) {
    if rules != Rules::CLASSIC && io::stderr().is_terminal() {
        note(format_args!("the rules are {rules}"));
    }
}

fn styled(bar: ProgressBar, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the templates are valid");
    bar.with_style(style).with_finish(ProgressFinish::AndClear)
}

/// Shows only on a terminal, and clears itself when dropped.
pub fn progress_bar(length: u64) -> ProgressBar {
    styled(ProgressBar::new(length), "{wide_bar} {human_pos}/{human_len}, {msg}{eta} left")
}

/// The same, for answers with no known end.
pub fn counter() -> ProgressBar {
    styled(ProgressBar::new_spinner(), "{spinner} {human_pos} answers in {elapsed}")
}

/// The same, for work of unknown length.
pub fn spinner(doing: &'static str) -> ProgressBar {
    let bar = styled(ProgressBar::new_spinner(), "{spinner} {prefix} for {elapsed}: {msg}");
    bar.set_prefix(doing);
    bar.enable_steady_tick(Duration::from_millis(200));
    bar
}

/// Appears when a search takes long enough to report.
#[derive(Clone, Default)]
pub struct SearchSpinner(Arc<Mutex<Option<ProgressBar>>>);

impl SearchSpinner {
    pub fn watch(&self, solver: Solver) -> Solver {
        let spinner = self.clone();
        solver.on_progress(move |nodes| spinner.show(nodes))
    }

    /// Like `watch`, and Ctrl-C then stops the solver, which ends the search with what is known so far.
    /// Signals are left alone until some search takes long, since most runs have none.
    pub fn watch_and_stop(&self, solver: Solver) -> Solver {
        let (spinner, stop, catching) = (self.clone(), Arc::default(), Once::new());
        solver.stop_on(Arc::clone(&stop)).on_progress(move |nodes| {
            spinner.show(nodes);
            catching.call_once(|| {
                let (spinner, stop) = (spinner.clone(), Arc::clone(&stop));
                exit::on_interrupt(move || spinner.bar().is_none() || stop.swap(true, Relaxed));
            });
        })
    }

    fn bar(&self) -> MutexGuard<'_, Option<ProgressBar>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn show(&self, nodes: u64) {
        let mut bar = self.bar();
        let bar = bar.get_or_insert_with(|| spinner("searching"));
        bar.set_message(format!("{} positions", HumanCount(nodes)));
    }

    pub fn clear(&self) {
        self.bar().take();
    }
}
