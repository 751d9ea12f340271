//! Any board, through a handle. Settings have setters, so that adding one breaks no program.

use std::{
    ffi::{c_char, c_int},
    time::Duration,
};

use noughts::{Agent, Board, Digits, Options, Size, Solver};

use crate::boundary::{Failure, NOUGHTS_OK, code_of, guard, text};

/// Rules, a search budget and the tables solved so far. Threads may share one while none changes it.
#[derive(Default)]
pub struct NoughtsEngine {
    options: Options,
    solver: Solver,
}

/// What a position is worth to the side to move.
#[repr(C)]
pub struct NoughtsValue {
    /// If false, `value` is only an estimate's score: higher is better.
    pub proven: bool,
    /// 1 for a win, 0 for a draw and -1 for a loss.
    pub value: c_int,
    /// Moves by both sides until the game is won; -1 for a draw, or if that is not proven.
    pub plies: c_int,
}

/// An engine that takes its rules from each position. Free it with `noughts_engine_free`.
#[unsafe(no_mangle)]
pub extern "C" fn noughts_engine_new() -> Box<NoughtsEngine> {
    Box::default()
}

/// Frees an engine. NULL is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn noughts_engine_free(engine: Option<Box<NoughtsEngine>>) {
    drop(engine);
}

fn configure(
    engine: Option<&mut NoughtsEngine>,
    change: impl FnOnce(&mut NoughtsEngine) -> Result<(), Failure>,
) -> c_int {
    guard(|| change(engine.ok_or_else(Failure::null_pointer)?).map(|()| NOUGHTS_OK))
}

/// Sets the rules. A `width` and `height` of 0 mean each position's own shape, and a `k` of 0 the
/// shorter side, at most 5.
#[unsafe(no_mangle)]
pub extern "C" fn noughts_engine_set_rules(
    engine: Option<&mut NoughtsEngine>,
    width: usize,
    height: usize,
    k: usize,
    misere: bool,
) -> c_int {
    configure(engine, |engine| {
        let mut options = engine.options;
        options.size = ((width, height) != (0, 0)).then(|| Size::new(width, height)).transpose()?;
        options.k = (k != 0).then_some(k);
        options.misere = misere;
        if options.size.is_some() {
            options.parser().empty_board()?;
        }
        engine.options = options;
        Ok(())
    })
}

/// Says which numbers in a position stand for an empty cell, X and O.
#[unsafe(no_mangle)]
pub extern "C" fn noughts_engine_set_digits(
    engine: Option<&mut NoughtsEngine>,
    empty: i32,
    x: i32,
    o: i32,
) -> c_int {
    configure(engine, |engine| {
        engine.options.digits = Some(Digits::new(empty, x, o)?);
        Ok(())
    })
}

/// Limits the search of each position on boards over 16 cells. 0 means the default: 3 seconds
/// unless `nodes` is set, no node limit, and 64 MiB. A `depth` asks for a plain N-ply search instead.
#[unsafe(no_mangle)]
pub extern "C" fn noughts_engine_set_budget(
    engine: Option<&mut NoughtsEngine>,
    seconds: f64,
    nodes: u64,
    memory_mib: usize,
    depth: u32,
) -> c_int {
    configure(engine, |engine| {
        let options = &mut engine.options;
        options.time = Some(Duration::try_from_secs_f64(seconds)?).filter(|_| seconds != 0.0);
        options.nodes = (nodes != 0).then_some(nodes);
        options.memory = (memory_mib != 0).then_some(memory_mib);
        options.depth = (depth != 0).then_some(depth);
        Ok(())
    })
}

/// # Safety
/// `position` is null or a C string.
unsafe fn ask(
    engine: Option<&NoughtsEngine>,
    position: *const c_char,
    question: impl FnOnce(&Solver, Board) -> Result<c_int, Failure>,
) -> c_int {
    guard(|| {
        let engine = engine.ok_or_else(Failure::null_pointer)?;
        // SAFETY: the caller's promise.
        let board = engine.options.parser().parse(unsafe { text(position) }?)?;
        question(&engine.options.solver(&engine.solver), board)
    })
}

/// The best move as a cell index, or a negative code. Unless `value` is NULL or there is an error,
/// it gets the position's worth.
///
/// # Safety
/// `position` is NULL or a string, and `value` is NULL or writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn noughts_engine_best_move(
    engine: Option<&NoughtsEngine>,
    position: *const c_char,
    value: *mut NoughtsValue,
) -> c_int {
    let question = |solver: &Solver, board: Board| {
        let answer = solver.best(board);
        let (proven, worth) = match answer.evaluation() {
            noughts::Evaluation::Proven { value, .. } => (true, value as c_int),
            noughts::Evaluation::Estimate { score, .. } => (false, score.into()),
        };
        let plies = answer.evaluation().plies().map_or(-1, |plies| plies as c_int);
        if !value.is_null() {
            // SAFETY: it is not null, and the caller promises that it is writable.
            unsafe { value.write(NoughtsValue { proven, value: worth, plies }) };
        }
        Ok(code_of(answer.best_move()))
    };
    // SAFETY: the caller's promise.
    unsafe { ask(engine, position, question) }
}

/// A named player's move, as for `noughts_player_move`.
///
/// # Safety
/// `position` and `player` are NULL or strings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn noughts_engine_player_move(
    engine: Option<&NoughtsEngine>,
    position: *const c_char,
    player: *const c_char,
    seed: u64,
) -> c_int {
    // SAFETY: the caller's promises.
    unsafe {
        ask(engine, position, |solver, board| {
            Ok(code_of(Agent::new(text(player)?.parse()?, seed).choose_on(board, solver)?))
        })
    }
}

/// Writes the JSON of `noughts analyze --json` as `snprintf` would: at most `capacity` bytes, the last
/// a NUL. Returns the whole text's length, or a negative code. Each empty cell takes about 100 bytes.
///
/// # Safety
/// `position` is NULL or a string, and `json` is NULL or has room for `capacity` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn noughts_engine_analyze(
    engine: Option<&NoughtsEngine>,
    position: *const c_char,
    json: *mut c_char,
    capacity: usize,
) -> c_int {
    let question = |solver: &Solver, board: Board| {
        if json.is_null() && capacity > 0 {
            return Err(Failure::null_pointer());
        }
        let text = serde_json::to_vec(&solver.analyze(board))?;
        if let Some(length) = capacity.checked_sub(1).map(|room| room.min(text.len())) {
            // SAFETY: `json` is not null, and `length + 1` is within the room that the caller promises.
            unsafe {
                json.copy_from_nonoverlapping(text.as_ptr().cast(), length);
                json.add(length).write(0);
            }
        }
        Ok(text.len() as c_int)
    };
    // SAFETY: the caller's promise.
    unsafe { ask(engine, position, question) }
}
