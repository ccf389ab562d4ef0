//! Numbers and text as people read and type them.

/// `1234567` as `1,234,567`.
#[doc(hidden)]
pub fn grouped(number: impl Into<u128>) -> String {
    let digits = number.into().to_string();
    let mut text = String::new();
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index) % 3 == 0 {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// Like [`grouped`], with any minus sign.
#[doc(hidden)]
pub fn signed(number: i128) -> String {
    let sign = if number < 0 { "-" } else { "" };
    format!("{sign}{}", grouped(number.unsigned_abs()))
}

/// `1 move` or `1,023 moves`.
#[doc(hidden)]
pub fn count(number: impl Into<u128>, noun: &str) -> String {
    let number = number.into();
    let ending = if number == 1 { "" } else { "s" };
    format!("{} {noun}{ending}", grouped(number))
}

/// `text` cut to at most `limit` characters, ending in `…` if any were lost.
#[doc(hidden)]
pub fn shortened(text: &str, limit: usize) -> String {
    if text.chars().count() <= limit {
        return text.to_owned();
    }
    text.chars().take(limit - 1).chain(['…']).collect()
}

/// The ASCII form of a full-width character, as an East Asian keyboard types it.
#[doc(hidden)]
pub fn from_full_width(character: char) -> Option<char> {
    matches!(character, '！'..='～').then(|| char::from((u32::from(character) - 0xfee0) as u8))
}

/// The ASCII form of an Arabic, Persian, Devanagari, Bengali, Thai or circled digit.
pub(crate) fn ascii_digit(character: char) -> Option<char> {
    let code = u32::from(character);
    let zero = match character {
        '①'..='⑨' => u32::from('①') - 1,
        _ => [0x660, 0x6f0, 0x966, 0x9e6, 0xe50]
            .into_iter()
            .find(|&zero| (zero..zero + 10).contains(&code))?,
    };
    char::from_digit(code - zero, 10)
}
