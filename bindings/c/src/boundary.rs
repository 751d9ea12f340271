//! Turns errors, panics and null pointers into result codes.

use std::{
    cell::RefCell,
    error::Error,
    ffi::{CStr, CString, c_char, c_int},
    panic::{self, AssertUnwindSafe},
};

use noughts::Cell;

/// Success, from a function that has no move to return.
pub const NOUGHTS_OK: c_int = 0;
/// There is no move, because the game is over.
pub const NOUGHTS_GAME_OVER: c_int = -1;
/// A position, a rule or a name is bad. `noughts_last_error` says why.
pub const NOUGHTS_BAD_INPUT: c_int = -2;
/// A pointer is NULL.
pub const NOUGHTS_NULL_POINTER: c_int = -3;
/// The library has a fault.
pub const NOUGHTS_INTERNAL_ERROR: c_int = -4;

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

/// The cause of this thread's latest error, in UTF-8. It is valid until the thread's next error.
#[unsafe(no_mangle)]
pub extern "C" fn noughts_last_error() -> *const c_char {
    LAST_ERROR.try_with(|message| message.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

pub struct Failure(c_int, String);

impl Failure {
    pub fn null_pointer() -> Self {
        Self(NOUGHTS_NULL_POINTER, "a pointer is NULL".into())
    }
}

impl<E: Error> From<E> for Failure {
    fn from(error: E) -> Self {
        Self(NOUGHTS_BAD_INPUT, error.to_string())
    }
}

pub fn guard(work: impl FnOnce() -> Result<c_int, Failure>) -> c_int {
    let panicked = |_| Err(Failure(NOUGHTS_INTERNAL_ERROR, "an internal error".into()));
    panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(panicked).unwrap_or_else(
        |Failure(code, message)| {
            // A thread that is ending has nowhere to keep the message, and still gets the code.
            let _ =
                LAST_ERROR.try_with(|last| last.replace(CString::new(message).unwrap_or_default()));
            code
        },
    )
}

pub fn code_of(cell: Option<Cell>) -> c_int {
    cell.map_or(NOUGHTS_GAME_OVER, |cell| cell.index() as c_int)
}

/// # Safety
/// `string` is null, or a C string that outlives the result.
pub unsafe fn text<'a>(string: *const c_char) -> Result<&'a str, Failure> {
    if string.is_null() {
        return Err(Failure::null_pointer());
    }
    // SAFETY: it is not null, and the caller promises the rest.
    Ok(unsafe { CStr::from_ptr(string) }.to_str()?)
}
