
// Follows a pasted `impl Solution`. Each call is the number of its arguments, then each one's
// depth, text mark and value.
mod zermelo_driver {
    pub type Numbers = std::vec::IntoIter<i64>;
    pub trait Given {
        fn take(numbers: &mut Numbers) -> Self;
        fn show(&self) -> String;
    }
    macro_rules! integers {
        ($($name:ty),*) => {$(
            impl Given for $name {
                fn take(numbers: &mut Numbers) -> Self { numbers.next().unwrap() as $name }
                fn show(&self) -> String { self.to_string() }
            }
        )*};
    }
    integers!(i8, u8, i16, u16, i32, u32, i64, u64, i128, isize, usize);
    impl Given for bool {
        fn take(numbers: &mut Numbers) -> Self { numbers.next().unwrap() != 0 }
        fn show(&self) -> String { self.to_string() }
    }
    impl Given for char {
        fn take(numbers: &mut Numbers) -> Self { char::from_u32(u32::take(numbers)).unwrap() }
        fn show(&self) -> String { self.to_string() }
    }
    impl Given for String {
        fn take(numbers: &mut Numbers) -> Self { Vec::<char>::take(numbers).into_iter().collect() }
        fn show(&self) -> String { self.clone() }
    }
    impl<Item: Given> Given for Vec<Item> {
        fn take(numbers: &mut Numbers) -> Self {
            (0..usize::take(numbers)).map(|_| Item::take(numbers)).collect()
        }
        fn show(&self) -> String { self.iter().map(Item::show).collect::<Vec<_>>().join(" ") }
    }
    pub fn argument<Value: Given>(numbers: &mut Numbers) -> Value {
        numbers.nth(1);
        Value::take(numbers)
    }
}

extern "C" {
    fn dup(file: i32) -> i32;
    fn dup2(file: i32, other: i32) -> i32;
}

fn main() {
    let mut text = String::new();
    std::io::Read::read_to_string(&mut std::io::stdin(), &mut text).unwrap();
    let all: Vec<i64> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let mut numbers = all.into_iter();
    // What the solution prints is no part of its answer.
    let mut answers: std::fs::File = unsafe { std::os::unix::io::FromRawFd::from_raw_fd(dup(1)) };
    unsafe { dup2(2, 1) };
    while numbers.next().is_some() {
        let line = zermelo_driver::Given::show(&Solution::{method}({arguments})) + "\n";
        std::io::Write::write_all(&mut answers, line.as_bytes()).unwrap();
    }
}
