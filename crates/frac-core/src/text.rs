//! Fractions as text.

use std::fmt;
use std::str::FromStr;

use num_bigint::BigInt;
use num_traits::Pow;

use crate::frac::{Frac, Repr};

/// Why a text is not a [`Frac`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseFracError {
    /// The text is not an integer, a fraction or a decimal.
    #[error("expected an integer such as 7, a fraction such as 1/2 or a decimal such as 1.5")]
    Malformed,
    /// The text is a fraction over zero.
    #[error("the denominator is zero")]
    ZeroDenominator,
}

/// Reads `7`, `1/2` or `1.5` (exactly), each with an optional sign.
impl FromStr for Frac {
    type Err = ParseFracError;

    fn from_str(text: &str) -> Result<Self, ParseFracError> {
        if let Ok(integer) = text.parse::<i64>() {
            return Ok(integer.into());
        }
        let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
        let (numerator, denominator) = if let Some((above, below)) = unsigned.split_once('/') {
            (digits(above)?, digits(below)?)
        } else if let Some((whole, places)) = unsigned.split_once('.') {
            (digits(&[whole, places].concat())?, BigInt::from(10).pow(places.len()).into())
        } else {
            (digits(unsigned)?, Frac::ONE)
        };
        let size = numerator.checked_div(&denominator).ok_or(ParseFracError::ZeroDenominator)?;
        Ok(if text.starts_with('-') { -size } else { size })
    }
}

fn digits(text: &str) -> Result<Frac, ParseFracError> {
    // The integer parsers would also take signs and underscores.
    if !text.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(ParseFracError::Malformed);
    }
    text.parse::<BigInt>().map(Frac::from).map_err(|_| ParseFracError::Malformed)
}

impl Frac {
    /// Appends what `Display` shows, without the cost of a formatter.
    #[inline]
    pub fn write_to(&self, text: &mut String) {
        match &self.0 {
            Repr::Small(numerator, denominator) => {
                write_integer(*numerator, text);
                if denominator.get() != 1 {
                    text.push('/');
                    write_integer(denominator.get(), text);
                }
            }
            Repr::Big(big) => text.push_str(&big.to_string()),
        }
    }
}

#[inline]
fn write_integer(integer: i64, text: &mut String) {
    // Most cards have one or two digits, and pushing those beats a copy of unknown length.
    if let Ok(small @ 0..100) = u8::try_from(integer) {
        if small >= 10 {
            text.push(char::from(b'0' + small / 10));
        }
        text.push(char::from(b'0' + small % 10));
    } else {
        text.push_str(itoa::Buffer::new().format(integer));
    }
}

/// Lends `take` the text of a small fraction, which is written on the stack.
#[inline]
pub(crate) fn with_fraction<T>(above: i64, below: i64, take: impl FnOnce(&str) -> T) -> T {
    let (mut text, mut start) = ([b'/'; 40], 41);
    for mut rest in [below, above].map(i64::unsigned_abs) {
        start -= 1;
        loop {
            start -= 1;
            (text[start], rest) = (b'0' + (rest % 10) as u8, rest / 10);
            if rest == 0 {
                break;
            }
        }
    }
    text[start - 1] = b'-';
    take(str::from_utf8(&text[start - usize::from(above < 0)..]).expect("digits are text"))
}

impl fmt::Display for Frac {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.to_pair() {
            Some((integer, 1)) => integer.fmt(formatter),
            Some((above, below)) if formatter.width().is_none() && !formatter.sign_plus() => {
                with_fraction(above, below, |text| formatter.write_str(text))
            }
            _ => self.to_big().fmt(formatter),
        }
    }
}

impl fmt::Debug for Frac {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}
