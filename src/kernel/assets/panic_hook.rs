// The usual message names a file and a line that the student has never seen.
std::panic::set_hook(Box::new(|panic| {
    eprintln!("This cell stopped: {}", panic.payload_as_str().unwrap_or("it panicked"));
}));
