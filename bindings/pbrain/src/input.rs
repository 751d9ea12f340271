//! Reads the manager's lines on a thread of their own, so that one can cut a search short.

use std::{
    io::{self, BufRead, Read},
    mem,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
        mpsc,
    },
    thread,
};

/// No command comes near this length.
pub const MAX_BYTES: usize = 4096;

/// Lines that are read ahead. A whole board fits many times over.
const MAX_WAITING: usize = 4096;

pub struct Line {
    /// Trimmed and in upper case. Of a line that is too long, only the start.
    pub text: String,
    pub is_too_long: bool,
    /// Set once a later line has asked for the move at once.
    pub stop: Arc<AtomicBool>,
}

/// The lines until `END`, or until the input ends.
pub fn lines() -> impl Iterator<Item = Line> {
    let (sender, receiver) = mpsc::sync_channel(MAX_WAITING);
    thread::spawn(move || {
        let (mut input, mut stop) = (io::stdin().lock(), Arc::<AtomicBool>::default());
        while let Some((text, is_too_long)) = read_line(&mut input) {
            // The second is what Piskvork sends for "move now".
            let words = Vec::from_iter(text.split_whitespace());
            if matches!(words[..], ["YXSTOP"] | ["INFO", "TIMEOUT_TURN", "0"] | ["END"]) {
                mem::take(&mut stop).store(true, Ordering::Relaxed);
            }
            if text == "END" || sender.send(Line { text, is_too_long, stop: stop.clone() }).is_err()
            {
                break;
            }
        }
    });
    receiver.into_iter()
}

fn read_line(input: &mut impl BufRead) -> Option<(String, bool)> {
    let mut bytes = Vec::new();
    input.take(MAX_BYTES as u64 + 1).read_until(b'\n', &mut bytes).ok().filter(|&n| n > 0)?;
    let is_too_long = bytes.len() > MAX_BYTES && !bytes.ends_with(b"\n");
    if is_too_long {
        input.skip_until(b'\n').ok()?;
    }
    Some((String::from_utf8_lossy(&bytes).trim().to_ascii_uppercase(), is_too_long))
}
