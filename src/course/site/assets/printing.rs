// What a cell prints is kept, to be shown with its picture.
macro_rules! print {
    ($($part:tt)*) => { hanoi_lab_web::cell::print(format_args!($($part)*)) };
}

macro_rules! println {
    () => { print!("\n") };
    ($($part:tt)*) => {{ print!($($part)*); print!("\n") }};
}

