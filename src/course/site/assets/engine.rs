// The root of the engine: how text gets in and out of the module. worker.js is the other side.

#![allow(warnings)]

use std::cell::RefCell;

include!("lessons.rs");

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    safe fn reply(text: *const u8, length: usize);
    safe fn panicked(text: *const u8, length: usize);
    safe fn run_python(job: *const u8, length: usize);
}

thread_local! {
    static INBOX: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Where to put the bytes for the next call of `respond` or `feed`, or for the end of `run_python`.
#[unsafe(no_mangle)]
extern "C" fn inbox(length: usize) -> *mut u8 {
    INBOX.set(vec![0; length]);
    INBOX.with_borrow_mut(|bytes| bytes.as_mut_ptr())
}

#[unsafe(no_mangle)]
extern "C" fn respond(has_python: bool) {
    std::panic::set_hook(Box::new(|panic| {
        let text = panic.payload_as_str().unwrap_or_default();
        panicked(text.as_ptr(), text.len());
    }));
    let python: fn(&str) -> String = |job| {
        run_python(job.as_ptr(), job.len());
        String::from_utf8_lossy(&INBOX.take()).into_owned()
    };
    let request = INBOX.take();
    let request = String::from_utf8_lossy(&request);
    let text = hanoi_lab_web::respond(LESSONS, has_python.then_some(python), &request);
    reply(text.as_ptr(), text.len());
}

/// Takes what the running Python has written, and says whether it is to go on.
#[unsafe(no_mangle)]
extern "C" fn feed() -> bool {
    hanoi_lab_web::python::feed(&INBOX.take())
}
